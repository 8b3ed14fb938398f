-- Two tables of a million rows, with scattered keys and confidences, and their best 100 pairs.
CREATE TABLE digits AS SELECT * FROM (VALUES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9) AS t(d);
CREATE TABLE thousand AS
SELECT CAST(a.d * 100 + b.d * 10 + c.d AS BIGINT) AS n FROM digits a, digits b, digits c;
CREATE TABLE million AS SELECT a.n * 1000 + b.n AS n FROM thousand a, thousand b;

CREATE TABLE r AS SELECT n * n % 1000003 * n % 1000003 % 200003 AS k, 1 - n / 1e6 AS conf FROM million;
CREATE TABLE s AS SELECT (n + 77777) * n % 999983 * n % 999983 % 200003 AS k, 1 - n / 2e6 AS conf FROM million;

SELECT r.k, CONF() FROM r JOIN s ON r.k = s.k TOP-K 100;
