-- Format 1, in SQL that both SQLite and PostgreSQL take. A released script is never edited: a
-- change is the next script. Times are milliseconds since 1970.

CREATE TABLE stairjoin_store (
  format INTEGER NOT NULL,
  -- Grows with each change, so that a reader can tell whether it is up to date.
  revision BIGINT NOT NULL
);
INSERT INTO stairjoin_store VALUES (0, 0);

CREATE TABLE stairjoin_settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
);

-- Each run of match replaces these three tables.

CREATE TABLE stairjoin_sources (
  source INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  -- A JSON array of names.
  columns TEXT NOT NULL
);

CREATE TABLE stairjoin_records (
  -- From 0, by source, then by the length of the id, then by the id.
  record INTEGER PRIMARY KEY,
  source INTEGER NOT NULL,
  id TEXT NOT NULL,
  -- A JSON array with the text of each column.
  cells TEXT NOT NULL
);

CREATE TABLE stairjoin_scores (
  left_record INTEGER NOT NULL,
  right_record INTEGER NOT NULL,
  probability DOUBLE PRECISION NOT NULL,
  -- merge, ask or reject
  advice TEXT NOT NULL
);

-- The rest is people's work, and outlives the runs.

-- A record as reviewers were shown it.
CREATE TABLE stairjoin_subjects (
  subject INTEGER PRIMARY KEY,
  source TEXT NOT NULL,
  id TEXT NOT NULL,
  -- JSON objects of the text: by the file's own columns, and by the aligned columns of all files.
  cells TEXT NOT NULL,
  shown TEXT NOT NULL,
  -- NULL while the record is changed or removed.
  record INTEGER
);

CREATE TABLE stairjoin_tasks (
  task TEXT PRIMARY KEY,
  left_subject INTEGER NOT NULL REFERENCES stairjoin_subjects,
  right_subject INTEGER NOT NULL REFERENCES stairjoin_subjects,
  probability DOUBLE PRECISION NOT NULL,
  usefulness DOUBLE PRECISION NOT NULL,
  answers INTEGER NOT NULL,
  agree INTEGER NOT NULL,
  -- created, posted, reviewable, completed or expired
  state TEXT NOT NULL,
  -- same, different or unresolved
  verdict TEXT,
  round INTEGER NOT NULL,
  expires_at BIGINT,
  UNIQUE (left_subject, right_subject)
);
CREATE INDEX stairjoin_tasks_by_right ON stairjoin_tasks (right_subject);
CREATE INDEX stairjoin_tasks_by_state ON stairjoin_tasks (state, usefulness DESC, task);

CREATE TABLE stairjoin_history (
  seq INTEGER PRIMARY KEY,
  task TEXT NOT NULL REFERENCES stairjoin_tasks ON DELETE CASCADE,
  state TEXT NOT NULL,
  round INTEGER NOT NULL,
  reason TEXT NOT NULL,
  changed_at BIGINT NOT NULL
);
CREATE INDEX stairjoin_history_by_task ON stairjoin_history (task);

-- Written before a task goes out in its present round. Once it has, sent is 1.
CREATE TABLE stairjoin_postings (
  task TEXT NOT NULL REFERENCES stairjoin_tasks,
  channel TEXT NOT NULL,
  sent INTEGER NOT NULL,
  PRIMARY KEY (task, channel)
);

-- Every answer that has arrived, once.
CREATE TABLE stairjoin_events (
  seq INTEGER PRIMARY KEY,
  task TEXT NOT NULL REFERENCES stairjoin_tasks,
  reviewer TEXT NOT NULL,
  -- same, different, unsure or withdrawn
  answer TEXT NOT NULL,
  channel TEXT NOT NULL,
  event TEXT NOT NULL,
  answered_at BIGINT NOT NULL,
  received_at BIGINT NOT NULL,
  UNIQUE (task, reviewer, channel, event, answer)
);

-- The event that is each reviewer's last word on a task.
CREATE TABLE stairjoin_votes (
  task TEXT NOT NULL REFERENCES stairjoin_tasks,
  reviewer TEXT NOT NULL,
  seq INTEGER NOT NULL REFERENCES stairjoin_events,
  -- The order in which votes count. NULL if withdrawn, or set aside when a task is asked again.
  seat INTEGER,
  PRIMARY KEY (task, reviewer)
);
CREATE INDEX stairjoin_votes_by_reviewer ON stairjoin_votes (reviewer, seq);

CREATE TABLE stairjoin_rejects (
  digest TEXT PRIMARY KEY,
  channel TEXT NOT NULL,
  body TEXT NOT NULL,
  reason TEXT NOT NULL,
  received_at BIGINT NOT NULL
);

CREATE TABLE stairjoin_links (
  reviewer TEXT PRIMARY KEY,
  token TEXT NOT NULL
);
