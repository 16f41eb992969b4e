import { wordsOf } from '../../domain/field-names.ts';

/** What a column's name says about it. A `summary` is the title beside a text, and the text beside a title. */
export type Role = 'id' | 'title' | 'summary' | 'text' | 'remark' | 'metadata';

export interface Meaning {
  readonly role: Role;
  /** Among columns of one role, the lowest wins. */
  readonly rank: number;
}

/** Best first within each role. */
const NAMES: Record<Role, string> = {
  id: 'id uid uuid guid key identifier pmid doi ut eid number nr no ref reference nummer numero номер 编号',
  title: `title subject headline heading ti titel betreff überschrift titre objet sujet título asunto assunto titolo
    oggetto onderwerp tytuł temat rubrik ämne otsikko název başlık konu заголовок название тема 标题 主题 タイトル 件名 제목`,
  summary: 'summary zusammenfassung résumé resumen resumo samenvatting',
  text: `text body abstract content contents description message selftext ab plaintext fulltext texte texto testo tekst
    teksti inhalt beschreibung nachricht contenu corps contenido cuerpo descripción mensaje conteúdo corpo descrição
    mensagem contenuto descrizione messaggio inhoud omschrijving beschrijving bericht treść opis wiadomość beskrivning
    meddelande popis metin açıklama текст описание сообщение аннотация 正文 内容 摘要 描述 本文 본문 내용`,
  remark: `review comment feedback tweet post sms msg question complaint narrative sentence details response answer
    comments note notes kommentar commentaire comentario commento комментарий`,
  metadata: `label labels class classification category categories tag tags verdict decision queue reason rationale
    explanation justification expected gold truth target prediction annotation included include excluded exclusion
    relevant relevance sentiment spam status state type priority score rating stars confidence confidential date time
    timestamp zeitstempel horodateur created updated at year author authors affiliation affiliations address addresses email phone from to cc
    sender user username assignee reviewer url link source journal publication publisher keywords references citation
    funding language country amount price count etikett kategorie datum autor betrag catégorie étiquette auteur categoría
    etiqueta fecha`,
};

/** A name that holds one of these is about the record, whatever else it says: `label_text`, `reviewer notes`. */
const OVERRULING = new Set(
  `label labels class category verdict decision reason expected gold annotation annotator exclusion sentiment status
  reviewer author creator user source journal publication funding`.split(/\s+/u),
);
/** A `user_id` names something else, but `user_message` is the text. */
const SPEAKERS = new Set(['user', 'source']);
const OTHERS_IDS =
  /^(?:customer|client|account|product|parent|thread|project|group|channel|phone|page|issue number)\b/u;
const CONTEXTS = new Set(
  'project parent epic sprint milestone group organization repository issuetype resolution priority'.split(' '),
);
/** `bodyPreview` is the text only where nothing holds all of it. */
const SHORTENED = new Set(['preview', 'snippet', 'excerpt', 'short']);
const SHORTENED_PENALTY = 10;
const COMPOUND_RANK = 1000;

const MEANINGS = new Map(
  Object.entries(NAMES).flatMap(([role, names]) =>
    wordsOf(names).map((word, rank): [string, Meaning] => [word, { role: role as Role, rank }]),
  ),
);

export function meaningOf(name: string): Meaning | undefined {
  const words = wordsOf(name);
  const whole = MEANINGS.get(words.join(''));
  if (whole || words.length < 2) return whole;
  // The words of what a form asks say little: `What is your reason?` is no reason for a verdict.
  if (isQuestion(name) && /[?？]|\byour?\b/iu.test(name)) return undefined;

  const last = MEANINGS.get(words.at(-1) ?? '');
  const innermost = wordsOf(name.slice(name.lastIndexOf('.') + 1));
  const first = MEANINGS.get(innermost[0] ?? '') ?? MEANINGS.get(words[0] ?? '');
  const isProse = (meaning?: Meaning): boolean => meaning?.role === 'text' || meaning?.role === 'remark';
  const overruled = words.some((word) => OVERRULING.has(word) && !(SPEAKERS.has(word) && isProse(last)));
  const foreignId = last?.role === 'id' && OTHERS_IDS.test(words.join(' '));
  if (overruled || foreignId || /reply\./iu.test(name)) return { role: 'metadata', rank: 0 };

  // `Review text` is a text and `text_id` is not; `body_html` and `Abstract Note` go by their first word.
  const leads = first && first.role !== 'id' && first.role !== 'metadata' && (!last || last.role === 'remark');
  const meaning = leads ? first : last;
  const length = words.length + (words.some((word) => SHORTENED.has(word)) ? SHORTENED_PENALTY : 0);
  return meaning && { role: meaning.role, rank: meaning.rank + COMPOUND_RANK * length };
}

/** Whether a name is one word, such as `description`, and so cannot be about something else. */
export function isPlain({ rank }: Pick<Meaning, 'rank'>): boolean {
  return rank < COMPOUND_RANK;
}

/** Whether a name may be about something that a record belongs to, as `Project description` is in a list of issues. */
export function namesContext(name: string): boolean {
  return wordsOf(name).some((word) => CONTEXTS.has(word));
}

/** A form names its columns by its questions. */
export function isQuestion(name: string): boolean {
  return /[?？]\s*$/u.test(name) || name.trim().split(/\s+/u).length > 4;
}

/** Outlook's names for a sender, in its CSV and in its API. */
export function isMailName(name: string): boolean {
  return /^(?:From: \(Address\)|from\.emailAddress\.address)$/u.test(name);
}
