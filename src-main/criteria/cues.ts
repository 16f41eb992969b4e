/** The words by which criteria state an effect. Each is the source of a regular expression. */

export function matchWholeWord(source: string): string {
  return String.raw`(?<![\p{L}'-])(?:${source})(?:(?<=')|(?![\p{L}'-]))`;
}

const anyOf = (phrases: string): string =>
  `(?:${phrases
    .trim()
    .split(/\s*,\s+/u)
    .join('|')})`;

const WANT = anyOf(`want(?: to (?:see|read|get|hear about|know about))?, need(?: to (?:see|read))?, care (?:about|for),
  (?<=(?:i|we|'d|would|not|n't) )like(?: to (?:see|read))?, interested(?: in)?, looking for, accept, keep, include, show(?: me)?, send me, give me,
  bother (?:me )?with`);
const REFUSE = anyOf(`reject, skip, exclude, ignore, discard, omit, (?:filter|leave|weed|screen|rule|keep|throw) out,
  throw away, get rid of, dislike, (?:i|we) hate, (?:tired|sick) of`);
/** These often name a subject too ("how to add, remove or block a user"), so they count only as a sentence opens. */
export const OPENING_REJECT_CUE = anyOf('drop, remove, delete, hide, block, avoid, bin');
const NOT = anyOf(`do not, don'?t, not, never, no longer`);

/** Words that may stand between the start of a phrase and its cue. */
export const LEAD_IN = anyOf(`i, we, i'm, i'd, we're, we'd, am, are, would, you, can, should, must, do, please, also,
  just, only, really, always, mainly, mostly, still, then, so, and, but, however, otherwise, definitely`);

export const ACCEPT_CUE =
  anyOf(`${NOT} (?:${REFUSE}|${OPENING_REJECT_CUE}), (?!keep out)${WANT}, find(?: me)?, select, allow, only, nothing but,
  inclusion(?: criteria)?, (?:relevant|wanted|yes|good|in scope)(?= ?:),
  acepta[r]?, aceita[r]?, accepte[rz], garde[rz]?, akzeptieren?, behalten?, accetta(?:re)?, nur, s[oó]lo, seulement`);

export const REJECT_CUE = anyOf(`${NOT} (?:really )?${WANT}, ${REFUSE}, (?:have )?no interest in, uninterested in,
  exclusion(?: criteria)?, (?:not relevant|irrelevant|unwanted|bad|out of scope)(?= ?:),
  nothing(?! but)(?: about| on)?, none of, neither, no, not, never,
  rechaza[r]?, descarta[r]?, rejeita[r]?, rejet(?:te|er|ez), ignore[rz], pas d(?:e|'), ablehnen, verwerfen?,
  kein(?:e[nr]?)?, nicht, rifiuta(?:re)?, niente, nada de, geen`);

/** What follows is an exception to what came before, wherever these stand. */
export const EXCEPTION_CUE = anyOf(`except(?: for)?, excluding, other than, apart from, aside from, unless, rather than,
  instead of, as opposed to, (?<=(?:everything|anything|all) )(?:but|(?:that|which) (?:is not|isn't)|not),
  excepto, salvo, sauf, außer, tranne, behalve`);

const IS = anyOf(
  `is, are, should be, must be, can be, gets?, (?:should )?go(?:es)? (?:to|in), counts? as, [-=]>, →, =, :`,
);

const IS_NOT = `(?:is|are|do|does|should)(?: not|n't)`;
const OF_INTEREST = anyOf(
  'relevant, wanted, needed, of interest, interest me, count, matter, be (?:accepted|kept|included)',
);

/** A verdict that ends its sentence: "Reviews are not relevant", "Invoices: yes". */
export const CLOSING_ACCEPT = `${IS} ?${anyOf(`accept(?:ed)?, kept, keep, included?, relevant, wanted, welcome, fine,
  ok(?:ay)?, in scope, yes`)}|behalten|akzeptieren`;
export const CLOSING_REJECT = `${IS} ?${anyOf(`reject(?:ed)?, skip(?:ped)?, excluded?, ignored?, dropped, discarded,
  removed, irrelevant, unwanted, out(?: of scope)?, of no (?:interest|use)(?: to (?:me|us))?, noise, no`)}|${IS_NOT} ${OF_INTEREST}|ablehnen|verwerfen`;

/** Chinese, Japanese and Korean set no spaces around a cue, and may put it anywhere in its phrase. */
export const UNSPACED_REJECT = '不要|拒绝|拒絕|排除|不需要|不感兴趣|不要な|除外|拒否|いらない|제외|거부';
export const UNSPACED_ACCEPT = '只要|接受|保留';

/** Opens a sentence on what to do in doubt, which names nothing as wanted or unwanted. */
export const IN_DOUBT = anyOf(`(?:answer|say|choose|mark|put|leave|send) (?:.{0,80} )?"?unsure,
  unsure(?= ?:| if| when| where), (?:if|when) (?:you are |you're )?(?:unsure|not sure|in doubt),
  (?:if|when) .{0,80}(?:might|may|could) (?:qualify|fit|match|be (?:relevant|eligible)), err on`);

/** What follows is a condition on what came before. */
export const CONDITION_CUE = anyOf('only (?:if|when|where), provided(?= that| it| they)(?: that)?, as long as');

/** A heading over conditions that must all hold. In a review, "inclusion criteria" are such conditions. */
export const REQUIRE_HEADING = anyOf(`requires?, required, requirements?, (?:inclusion|eligibility) criteria,
  (?:\\p{L}+ ){0,3}must(?: be| have| meet)?(?: all(?: of)?(?: these| the following)?)?, all of(?: these| the following)?`);

/** Opens a sentence that describes the owner or the dataset. */
export const CONTEXT_OPENING = anyOf(`i, i'm, i've, we, we're, my, our, you, you're, this (?:is|inbox|project|folder),
  these are, context(?=:), background(?=:)`);

/** Opens a sentence that has the effect of the one before it. */
export const CONTINUATION = anyOf(
  'this, that, these, such as, for example, for instance, e\\.g, also, likewise, same, nor, or',
);

/** Names no subject: "everything else", "the rest", "all other messages". */
export const THE_REST = String.raw`(?:(?:every|any|no)thing|all|the rest|others?|it|them|these|those|the following|(?:all|any) other \p{L}+|todo|tout|alles)(?: else| others?| of (?:it|them))?`;
