/** Splits each record into a revision and an occurrence. `002-convert.ts` moves the rows. */
export const revisions = `
-- Counts the replacements of an item's text, so that a cache of texts can tell that it is stale.
ALTER TABLE projects ADD COLUMN text_version INTEGER NOT NULL DEFAULT 0;
-- Format 1 did not store --no-model. Its only trace is that the learner sorted the project.
UPDATE projects SET no_model = 1 WHERE learner_files = 1;

-- One real path, feed address or pasted input, however many of the project's sources cover it.
CREATE TABLE files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  location TEXT NOT NULL,
  -- JSON: every path or address under which it was read. Empty for pasted input.
  aliases TEXT NOT NULL,
  UNIQUE (location, project_id)
) STRICT;

CREATE TABLE source_files (
  file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
  path TEXT NOT NULL,
  PRIMARY KEY (file_id, source_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX source_files_by_source ON source_files (source_id);

CREATE TABLE revisions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
  content_key TEXT NOT NULL,
  -- Revisions with one coalesce(equivalent_to, id) are records of one paper: a decision on any holds for all.
  equivalent_to INTEGER,
  sender TEXT NOT NULL,
  title TEXT NOT NULL,
  text TEXT NOT NULL,
  hidden TEXT NOT NULL
) STRICT;
CREATE INDEX revisions_by_item ON revisions (item_id);

CREATE TABLE occurrences (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL,
  item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
  revision_id INTEGER NOT NULL,
  file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  -- Edited or moved since. It is not counted, but its id, key and location still apply to the item.
  is_superseded INTEGER NOT NULL DEFAULT 0,
  -- From format 1, which kept only the source of a repeated record: its path and fields are not known.
  is_inferred INTEGER NOT NULL DEFAULT 0,
  -- The item_key. It never changes.
  key TEXT NOT NULL,
  match_key TEXT NOT NULL,
  own_id TEXT NOT NULL,
  path TEXT NOT NULL,
  fetched_at INTEGER NOT NULL,
  fields TEXT NOT NULL
) STRICT;
CREATE INDEX occurrences_by_item ON occurrences (item_id);
CREATE INDEX occurrences_by_file ON occurrences (file_id, is_superseded, item_id);
CREATE INDEX occurrences_by_match ON occurrences (match_key, file_id);
CREATE INDEX occurrences_by_key ON occurrences (key);
CREATE INDEX occurrences_by_own_id ON occurrences (own_id) WHERE own_id != '';

-- Append-only. An undo is a row with undone_id and no verdict.
CREATE TABLE decisions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
  revision_id INTEGER NOT NULL,
  reviewer TEXT NOT NULL,
  verdict TEXT,
  rule TEXT,
  criteria_version INTEGER,
  decided_at INTEGER NOT NULL,
  replaced_ids TEXT NOT NULL DEFAULT '[]',
  undone_id INTEGER
) STRICT;
CREATE INDEX decisions_by_item ON decisions (item_id);

-- The record that is displayed and classified. It can be that of an item merged into this one. Both are null on a
-- merged item whose records were deleted, which stays for its notes, decisions and draws. source_id follows them.
ALTER TABLE items ADD COLUMN occurrence_id INTEGER;
ALTER TABLE items ADD COLUMN revision_id INTEGER;
-- A merge sets leader_id and moves no row, so clearing it is a split. This is the leader_id from before the merge.
ALTER TABLE items ADD COLUMN previous_leader_id INTEGER;
-- Merged at import and not yet screened, with the occurrence that it is an edit of, if any.
ALTER TABLE items ADD COLUMN is_merge_pending INTEGER NOT NULL DEFAULT 0;
ALTER TABLE items ADD COLUMN replaced_occurrence_id INTEGER;
-- Derived from decisions, as decision, decided_at and decided_under now are.
ALTER TABLE items ADD COLUMN decision_rule TEXT;
ALTER TABLE items ADD COLUMN has_conflict INTEGER NOT NULL DEFAULT 0;
ALTER TABLE items ADD COLUMN previous_verdict TEXT;
CREATE INDEX items_needing_decision ON items (project_id) WHERE has_conflict OR previous_verdict IS NOT NULL;
UPDATE items SET occurrence_id = id, revision_id = id;

-- Items whose derived columns a migration left to be recomputed when the store opens.
CREATE TABLE stale_items (item_id INTEGER PRIMARY KEY) STRICT;

ALTER TABLE verdicts ADD COLUMN revision_id INTEGER;
UPDATE verdicts SET revision_id = item_id;

-- The item that the draw counts for. Of the draws of merged items only the earliest counts, and the others have none.
ALTER TABLE recall_draws ADD COLUMN holder_id INTEGER;
UPDATE recall_draws SET holder_id = item_id;
CREATE UNIQUE INDEX recall_draws_by_holder ON recall_draws (holder_id);

-- The decision that the step appended. Null for a step that only marked the item done.
ALTER TABLE undo ADD COLUMN decision_id INTEGER;

ALTER TABLE findings RENAME TO findings_v1;
CREATE TABLE findings (
  revision_id INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
  found_by TEXT NOT NULL,
  family TEXT NOT NULL,
  severity TEXT NOT NULL,
  what TEXT NOT NULL,
  snippet TEXT NOT NULL,
  place ANY NOT NULL,
  span_start INTEGER NOT NULL,
  span_end INTEGER NOT NULL,
  quoted INTEGER NOT NULL
) STRICT;
CREATE INDEX findings_by_revision ON findings (revision_id);

ALTER TABLE originals RENAME TO originals_v1;
CREATE TABLE originals (
  revision_id INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
  start INTEGER NOT NULL,
  kind TEXT NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (revision_id, start)
) STRICT;

DROP TRIGGER records_leave_search;
CREATE TRIGGER items_leave_search AFTER DELETE ON items BEGIN
  DELETE FROM search WHERE rowid = old.id;
END;

CREATE VIRTUAL TABLE note_search USING fts5 (words, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2');
CREATE TRIGGER notes_leave_search AFTER DELETE ON notes BEGIN
  DELETE FROM note_search WHERE rowid = old.item_id;
END;
`;
