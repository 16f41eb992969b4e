/** Keeps each scorer's raw numbers. `accept_chance` and `rule` are derived from them, as `queue` is. */
export const scores = `
-- JSON: the log-odds of each rule. Null for a verdict that a server stated.
ALTER TABLE verdicts ADD COLUMN rule_scores TEXT;
ALTER TABLE verdicts ADD COLUMN rule TEXT;
ALTER TABLE verdicts ADD COLUMN weights_id TEXT;
-- JSON: by rule, the passage that is nearest in meaning. Null until the embedder has compared them.
ALTER TABLE verdicts ADD COLUMN passages TEXT;
CREATE INDEX verdicts_without_passages ON verdicts (item_id) WHERE passages IS NULL AND rule_scores IS NOT NULL;

-- Log-odds from the criteria alone, and after fitting to the model's scores and the owner's decisions.
ALTER TABLE items ADD COLUMN learner_prior REAL;
ALTER TABLE items ADD COLUMN learner_score REAL;
ALTER TABLE items ADD COLUMN learner_rule TEXT;
ALTER TABLE items RENAME COLUMN leaning_clear TO learner_is_confident;
ALTER TABLE items RENAME COLUMN leaning_reason TO learner_reason;
-- JSON, from the same fit as learner_score, so that no queue is derived from parts of two fits.
ALTER TABLE items ADD COLUMN calibration TEXT;
ALTER TABLE items ADD COLUMN rule TEXT;
UPDATE items SET learner_score = ln(max(accept_chance, 1e-9) / max(1 - accept_chance, 1e-9)),
  learner_is_confident = learner_is_confident OR audit_id IS NOT NULL WHERE accept_chance IS NOT NULL;

-- What the field rules of the criteria's field_version settle, or the include rule that they satisfy.
ALTER TABLE items ADD COLUMN field_verdict TEXT;
ALTER TABLE items ADD COLUMN field_rule TEXT;
ALTER TABLE items ADD COLUMN field_version INTEGER;
CREATE TRIGGER changed_fields_void_field_rules AFTER UPDATE OF fields ON occurrences BEGIN
  UPDATE items SET field_version = 0 WHERE occurrence_id = new.id AND field_version IS NOT NULL
    AND id = (SELECT coalesce(leader_id, id) FROM items WHERE id = new.item_id);
END;
CREATE TRIGGER changed_occurrence_voids_field_rules AFTER UPDATE OF occurrence_id ON items
WHEN new.field_version IS NOT NULL BEGIN
  UPDATE items SET field_version = 0 WHERE id = new.id;
END;

INSERT OR IGNORE INTO stale_items SELECT id FROM items WHERE verdict_id IS NOT NULL OR decision IS NOT NULL;
UPDATE items SET held_back = NULL WHERE project_id IN (SELECT id FROM projects WHERE learner_files);
`;
