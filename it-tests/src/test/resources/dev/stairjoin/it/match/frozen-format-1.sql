-- A store as format 1 wrote it. Every later release must open it, so it is never edited.
CREATE TABLE stairjoin_store (
  format INTEGER NOT NULL,
  
  revision BIGINT NOT NULL
);
INSERT INTO stairjoin_store VALUES(1,15);
CREATE TABLE stairjoin_settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
);
INSERT INTO stairjoin_settings VALUES('run','205cd0ab-d9f2-4656-a8f9-6748dfae215c');
INSERT INTO stairjoin_settings VALUES('on','["name","town"]');
INSERT INTO stairjoin_settings VALUES('unique_sources','true');
INSERT INTO stairjoin_settings VALUES('learned','e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855');
INSERT INTO stairjoin_settings VALUES('answers','3');
INSERT INTO stairjoin_settings VALUES('agree','2');
INSERT INTO stairjoin_settings VALUES('port','8123');
CREATE TABLE stairjoin_sources (
  source INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  
  columns TEXT NOT NULL
);
INSERT INTO stairjoin_sources VALUES(0,'north','["name","town"]');
INSERT INTO stairjoin_sources VALUES(1,'south','["name","town"]');
CREATE TABLE stairjoin_records (
  
  record INTEGER PRIMARY KEY,
  source INTEGER NOT NULL,
  id TEXT NOT NULL,
  
  cells TEXT NOT NULL
);
INSERT INTO stairjoin_records VALUES(0,0,'9','["Rose Inn","Ashwick"]');
INSERT INTO stairjoin_records VALUES(1,0,'10','["Café Zoë","Eastfallow"]');
INSERT INTO stairjoin_records VALUES(2,0,'11','["The Swan","Larkmouth"]');
INSERT INTO stairjoin_records VALUES(3,0,'12','["Mill House",""]');
INSERT INTO stairjoin_records VALUES(4,1,'9','["Cafe Zoe","Eastfallow"]');
INSERT INTO stairjoin_records VALUES(5,1,'10','["The Rose","Ashwick"]');
INSERT INTO stairjoin_records VALUES(6,1,'11','["Black Swan","Larkmouth"]');
INSERT INTO stairjoin_records VALUES(7,1,'12','["Old Mill","Highcombe"]');
CREATE TABLE stairjoin_scores (
  left_record INTEGER NOT NULL,
  right_record INTEGER NOT NULL,
  probability DOUBLE PRECISION NOT NULL,
  
  advice TEXT NOT NULL
);
INSERT INTO stairjoin_scores VALUES(0,5,0.75,'ask');
INSERT INTO stairjoin_scores VALUES(1,4,0.98999999999999999111,'merge');
INSERT INTO stairjoin_scores VALUES(2,6,0.5,'ask');
INSERT INTO stairjoin_scores VALUES(3,7,0.25,'ask');
CREATE TABLE stairjoin_subjects (
  subject INTEGER PRIMARY KEY,
  source TEXT NOT NULL,
  id TEXT NOT NULL,
  
  cells TEXT NOT NULL,
  shown TEXT NOT NULL,
  
  record INTEGER
);
INSERT INTO stairjoin_subjects VALUES(1,'north','11','{"name":"The Swan","town":"Larkmouth"}','{"name":"The Swan","town":"Larkmouth"}',2);
INSERT INTO stairjoin_subjects VALUES(2,'south','11','{"name":"Black Swan","town":"Larkmouth"}','{"name":"Black Swan","town":"Larkmouth"}',6);
INSERT INTO stairjoin_subjects VALUES(3,'north','9','{"name":"Rose Inn","town":"Ashwick"}','{"name":"Rose Inn","town":"Ashwick"}',0);
INSERT INTO stairjoin_subjects VALUES(4,'south','10','{"name":"The Rose","town":"Ashwick"}','{"name":"The Rose","town":"Ashwick"}',5);
INSERT INTO stairjoin_subjects VALUES(5,'north','12','{"name":"Mill House","town":""}','{"name":"Mill House","town":""}',3);
INSERT INTO stairjoin_subjects VALUES(6,'south','12','{"name":"Old Mill","town":"Highcombe"}','{"name":"Old Mill","town":"Highcombe"}',7);
INSERT INTO stairjoin_subjects VALUES(7,'north','13','{"name":"The Mill","town":"Highcombe"}','{"name":"The Mill","town":"Highcombe"}',NULL);
CREATE TABLE stairjoin_tasks (
  task TEXT PRIMARY KEY,
  left_subject INTEGER NOT NULL REFERENCES stairjoin_subjects,
  right_subject INTEGER NOT NULL REFERENCES stairjoin_subjects,
  probability DOUBLE PRECISION NOT NULL,
  usefulness DOUBLE PRECISION NOT NULL,
  answers INTEGER NOT NULL,
  agree INTEGER NOT NULL,
  
  state TEXT NOT NULL,
  
  verdict TEXT,
  round INTEGER NOT NULL,
  expires_at BIGINT,
  UNIQUE (left_subject, right_subject)
);
INSERT INTO stairjoin_tasks VALUES('tcf4595948e94fab',1,2,0.5,1.0,3,2,'completed','different',1,1893459600000);
INSERT INTO stairjoin_tasks VALUES('t11a479589f3e4fe',3,4,0.75,0.75,3,2,'completed','same',1,1893459600000);
INSERT INTO stairjoin_tasks VALUES('t37a2e00575bb14d',5,6,0.25,0.5,3,2,'posted',NULL,2,NULL);
INSERT INTO stairjoin_tasks VALUES('t571936580c61a1f',7,6,0.25,0.25,3,2,'expired',NULL,1,1893459600000);
CREATE TABLE stairjoin_history (
  seq INTEGER PRIMARY KEY,
  task TEXT NOT NULL REFERENCES stairjoin_tasks ON DELETE CASCADE,
  state TEXT NOT NULL,
  round INTEGER NOT NULL,
  reason TEXT NOT NULL,
  changed_at BIGINT NOT NULL
);
INSERT INTO stairjoin_history VALUES(1,'tcf4595948e94fab','created',1,'the matcher is unsure',1893456000000);
INSERT INTO stairjoin_history VALUES(2,'t11a479589f3e4fe','created',1,'the matcher is unsure',1893456000000);
INSERT INTO stairjoin_history VALUES(3,'t37a2e00575bb14d','created',1,'the matcher is unsure',1893456000000);
INSERT INTO stairjoin_history VALUES(4,'t571936580c61a1f','created',1,'the matcher is unsure',1893456000000);
INSERT INTO stairjoin_history VALUES(5,'tcf4595948e94fab','posted',1,'sent out by test',1893456000000);
INSERT INTO stairjoin_history VALUES(6,'t11a479589f3e4fe','posted',1,'sent out by test',1893456000000);
INSERT INTO stairjoin_history VALUES(7,'t37a2e00575bb14d','posted',1,'sent out by test',1893456000000);
INSERT INTO stairjoin_history VALUES(8,'t571936580c61a1f','posted',1,'sent out by test',1893456000000);
INSERT INTO stairjoin_history VALUES(9,'t11a479589f3e4fe','reviewable',1,'2 same, 0 different, 0 unsure',1893456000000);
INSERT INTO stairjoin_history VALUES(10,'t11a479589f3e4fe','completed',1,'same',1893456000000);
INSERT INTO stairjoin_history VALUES(11,'tcf4595948e94fab','reviewable',1,'0 same, 2 different, 0 unsure',1893456000000);
INSERT INTO stairjoin_history VALUES(12,'tcf4595948e94fab','completed',1,'different',1893456000000);
INSERT INTO stairjoin_history VALUES(13,'t571936580c61a1f','expired',1,'a record was changed or removed',1893456000000);
INSERT INTO stairjoin_history VALUES(14,'t37a2e00575bb14d','expired',1,'too few answers came in time',1893460000000);
INSERT INTO stairjoin_history VALUES(15,'t37a2e00575bb14d','created',2,'asked again',1893460000000);
INSERT INTO stairjoin_history VALUES(16,'t37a2e00575bb14d','posted',2,'sent out by test',1893460000000);
CREATE TABLE stairjoin_postings (
  task TEXT NOT NULL REFERENCES stairjoin_tasks,
  channel TEXT NOT NULL,
  sent INTEGER NOT NULL,
  PRIMARY KEY (task, channel)
);
INSERT INTO stairjoin_postings VALUES('tcf4595948e94fab','test',1);
INSERT INTO stairjoin_postings VALUES('t11a479589f3e4fe','test',1);
INSERT INTO stairjoin_postings VALUES('t571936580c61a1f','test',1);
INSERT INTO stairjoin_postings VALUES('t37a2e00575bb14d','test',1);
CREATE TABLE stairjoin_events (
  seq INTEGER PRIMARY KEY,
  task TEXT NOT NULL REFERENCES stairjoin_tasks,
  reviewer TEXT NOT NULL,
  
  answer TEXT NOT NULL,
  channel TEXT NOT NULL,
  event TEXT NOT NULL,
  answered_at BIGINT NOT NULL,
  received_at BIGINT NOT NULL,
  UNIQUE (task, reviewer, channel, event, answer)
);
INSERT INTO stairjoin_events VALUES(1,'t11a479589f3e4fe','ann','different','test','e0',1893456000000,1893456000000);
INSERT INTO stairjoin_events VALUES(2,'t11a479589f3e4fe','ann','withdrawn','test','e1',1893456000000,1893456000000);
INSERT INTO stairjoin_events VALUES(3,'t11a479589f3e4fe','ann','same','test','e2',1893456000000,1893456000000);
INSERT INTO stairjoin_events VALUES(4,'t11a479589f3e4fe','bob','same','test','e3',1893456000000,1893456000000);
INSERT INTO stairjoin_events VALUES(5,'tcf4595948e94fab','ann','different','test','e4',1893456000000,1893456000000);
INSERT INTO stairjoin_events VALUES(6,'tcf4595948e94fab','bob','different','test','e5',1893456000000,1893456000000);
INSERT INTO stairjoin_events VALUES(7,'t37a2e00575bb14d','ann','same','test','e6',1893456000000,1893456000000);
CREATE TABLE stairjoin_votes (
  task TEXT NOT NULL REFERENCES stairjoin_tasks,
  reviewer TEXT NOT NULL,
  seq INTEGER NOT NULL REFERENCES stairjoin_events,
  
  seat INTEGER,
  PRIMARY KEY (task, reviewer)
);
INSERT INTO stairjoin_votes VALUES('t11a479589f3e4fe','ann',3,3);
INSERT INTO stairjoin_votes VALUES('t11a479589f3e4fe','bob',4,4);
INSERT INTO stairjoin_votes VALUES('tcf4595948e94fab','ann',5,5);
INSERT INTO stairjoin_votes VALUES('tcf4595948e94fab','bob',6,6);
INSERT INTO stairjoin_votes VALUES('t37a2e00575bb14d','ann',7,7);
CREATE TABLE stairjoin_rejects (
  digest TEXT PRIMARY KEY,
  channel TEXT NOT NULL,
  body TEXT NOT NULL,
  reason TEXT NOT NULL,
  received_at BIGINT NOT NULL
);
INSERT INTO stairjoin_rejects VALUES('c73a0edeff099b3b75cb1149bcb53e3affea48577b70fd888f526f12ab646d56','test','e7t37a2e00575bb14dbobmaybe','the answer ''maybe'' is not same, different or unsure',1893456000000);
CREATE TABLE stairjoin_links (
  reviewer TEXT PRIMARY KEY,
  token TEXT NOT NULL
);
INSERT INTO stairjoin_links VALUES('bob','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb');
CREATE INDEX stairjoin_tasks_by_right ON stairjoin_tasks (right_subject);
CREATE INDEX stairjoin_tasks_by_state ON stairjoin_tasks (state, usefulness DESC, task);
CREATE INDEX stairjoin_history_by_task ON stairjoin_history (task);
CREATE INDEX stairjoin_votes_by_reviewer ON stairjoin_votes (reviewer, seq);
