import { useEffect, useState, type ReactNode } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { api } from '../state/api.ts';
import { closeSheet, report, useWorkspace } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Sheet } from '../ui/layout.tsx';

interface FormDialogProps {
  title: string;
  wide?: boolean;
  /** Whether closing would lose input. */
  isDirty: boolean;
  onClose?: () => void;
  /** Calls to `requestClose` are confirmed like Escape and a click outside. */
  children: (requestClose: () => void) => ReactNode;
}

function setFormDirty(isFormDirty: boolean): void {
  useWorkspace.setState({ isFormDirty });
  api.setFormDirty(isFormDirty).catch(report);
}

/** A dialog with input fields. While `isDirty`, closing it or the window needs confirmation. */
export function FormDialog({ title, wide, isDirty, onClose = closeSheet, children }: FormDialogProps): ReactNode {
  const [isConfirming, setConfirming] = useState(false);
  useEffect(() => {
    if (!isDirty) return undefined;
    setFormDirty(true);
    return () => setFormDirty(false);
  }, [isDirty]);
  const requestClose = (): void => (isDirty ? setConfirming(true) : onClose());
  return (
    <Sheet title={title} wide={wide} onClose={requestClose}>
      {children(requestClose)}
      <ModalOverlay className="overlay" isOpen={isConfirming} isDismissable onOpenChange={setConfirming}>
        <Modal className="modal compact">
          <Dialog className="stack" role="alertdialog">
            <Heading slot="title">Discard your changes?</Heading>
            <p className="faint">What you entered in this form is not saved.</p>
            <div className="row">
              <span className="grow" />
              <Button onPress={onClose}>Discard</Button>
              <Button look="primary" autoFocus onPress={() => setConfirming(false)}>
                Keep editing
              </Button>
            </div>
          </Dialog>
        </Modal>
      </ModalOverlay>
    </Sheet>
  );
}
