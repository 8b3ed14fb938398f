-- The launcher runs this over examples/sightings, and archives the classes that it loads.
SELECT s.witness, d.driver, CONF() FROM sightings s JOIN drivers d ON s.car = d.car TOP-K 5;
SELECT s.witness, d.driver, s.conf * d.conf AS c FROM sightings s JOIN drivers d ON s.car = d.car
WHERE s.place = 'Mill Lane' AND d.conf > 0.1 ORDER BY c DESC, d.driver LIMIT 5;
SELECT * FROM sightings s, drivers d WHERE s.car = d.car CONFIDENCE THRESHOLD 0.5;
SELECT a.driver, b.driver FROM drivers a JOIN drivers b ON a.car = b.car ORDER BY CONF;
SELECT car, COUNT(*), AVG(conf) FROM drivers GROUP BY car ORDER BY 2 DESC, 1;
CREATE TABLE t (id INTEGER, name VARCHAR, conf DOUBLE);
INSERT INTO t VALUES (1, 'a', 0.5), (2, 'b', 0.25);
CREATE VIEW v AS SELECT UPPER(name) AS name, conf FROM t WHERE id IN (1, 2);
EXPLAIN ANALYZE SELECT * FROM v JOIN t ON v.name < t.name TOP-K 1;
DESCRIBE t;
SHOW TABLES;
SELECT word FROM TABLE(EXTRACT_TEXT(source => 'drivers', text_column => 'driver', extractor => 'words', recall => 0.5, strategy => 'query_generation'));
