package dev.stairjoin.rules.lower;

import static dev.stairjoin.rules.lower.Examples.cases;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** What CONF() is, for tables, joins and derived tables. */
class ConfidenceTest {
  @TestFactory
  Stream<DynamicTest> uncertainTables() {
    return cases(
        """
        SELECT id, CONF() FROM s => 1 0.8; 2 0.5; 3 0.1
        SELECT CONF() FROM doubled => 0.25
        SELECT CONF() FROM (SELECT confidence FROM doubled) => 0.25
        SELECT CONF() FROM worded !> none of its tables has a numeric column named conf
        SELECT id FROM c TOP-K 1 !> add CONFIDENCE BY
        SELECT id FROM c ORDER BY CONF !> add CONFIDENCE BY
        SELECT id FROM gaps CONFIDENCE THRESHOLD 0 => 2; 3
        SELECT id FROM gaps TOP-K 3 => 2; 3; 1
        SELECT id FROM gaps ORDER BY CONF() DESC => 2; 3; 1
        SELECT id FROM scaled WHERE id = 1 TOP-K 1 !> holds 70.0
        SELECT id FROM scaled ORDER BY conf DESC => 2; 1
        SELECT CONF() FROM broken !> column conf of table broken holds 1.7
        SELECT CONF() FROM (SELECT stars AS conf FROM c) t !> column conf of table t holds 4.0
        """);
  }

  @TestFactory
  Stream<DynamicTest> joins() {
    return cases(
        """
        SELECT r.id, s.id, CONF() FROM r JOIN s USING (k) ORDER BY 1, 2 => 1 1 0.56; 1 2 0.35; 2 3 0.09
        SELECT CONF() FROM r JOIN c ON r.id = c.id JOIN s ON c.stars = s.id + 2 TOP-K 5 => 0.35; 0.04
        SELECT CONF() FROM twins a JOIN twins b ON a.id = b.id => 0.5; 0.5
        SELECT CONF() FROM clones a, clones b ORDER BY CONF => 0.5; 0.5; 0.25; 0.25
        SELECT CONF() FROM r a, r b, r d WHERE a.id = 1 AND b.id = 2 ORDER BY d.id => 0.63; 0.63; 0.252
        SELECT CONF() FROM keyed a, keyed b ORDER BY CONF => 0.5; 0.25; 0.125; 0.125
        SELECT r.id, CONF() FROM r LEFT JOIN s ON r.k = s.k TOP-K 3 => 1 0.56; 3 0.4; 1 0.35
        SELECT CONF() FROM s RIGHT JOIN r ON r.k = s.k AND s.id = 1 TOP-K 3 => 0.9; 0.56; 0.4
        SELECT CONF() FROM r FULL JOIN s ON r.id = s.id + 2 TOP-K 9 => 0.9; 0.7; 0.5; 0.32; 0.1
        SELECT CONF() FROM r LEFT JOIN gaps g ON r.id = g.id AND g.id = 1 ORDER BY r.id => null; 0.9; 0.4
        SELECT CONF() FROM r a LEFT JOIN r b ON b.id = 2 * a.id - 1 ORDER BY a.id => 0.7; 0.36; 0.4
        SELECT CONF() FROM r, LATERAL (SELECT id FROM s WHERE s.k = r.k TOP-K 1) TOP-K 5 => 0.56; 0.09
        SELECT r.id FROM r JOIN s ON CONF() > 0.5 !> Use it in WHERE
        """);
  }

  @TestFactory
  Stream<DynamicTest> bareNames() {
    return cases(
        """
        SELECT conf FROM s WHERE conf > 0.6 => 0.8
        SELECT conf FROM r JOIN twins t ON r.id = t.id ORDER BY conf DESC => 0.45; 0.35
        SELECT conf, CONF() FROM r JOIN s ON r.id = s.id WHERE r.id = 1 => 0.7 0.56
        SELECT r.id FROM r JOIN twins t ON r.id = t.id WHERE "conf" * 2 < 0.8 => 1
        SELECT * FROM twins t JOIN r ON r.id = t.id ORDER BY conf DESC LIMIT 1 => 2 x 0.5 2 y 0.9
        SELECT conf FROM twins JOIN s ON conf = confidence WHERE twins.id = 1 => 0.5
        SELECT conf FROM twins a JOIN twins b USING (conf) WHERE a.id < b.id => 0.5
        SELECT id FROM r WHERE EXISTS (SELECT 1 FROM c WHERE p > conf AND c.id = 1) => 3
        SELECT id, RANK() OVER (ORDER BY conf DESC) FROM s ORDER BY id DESC => 3 3; 2 2; 1 1
        """);
  }

  @TestFactory
  Stream<DynamicTest> flow() {
    return cases(
        """
        SELECT a, b, CONF() FROM pairs TOP-K 1 => 1 1 0.56
        SELECT CONF() FROM pairs JOIN r ON a = r.id TOP-K 1 => 0.56
        SELECT CONF() FROM r JOIN pairs ON b = r.id TOP-K 9 => 0.56; 0.315; 0.036
        WITH w AS (SELECT id FROM r) SELECT CONF() FROM w a JOIN w b USING (id) TOP-K 1 => 0.9
        SELECT n FROM best => 2; 1
        SELECT n, CONF() FROM best JOIN s ON n = id ORDER BY conf => 1 0.56; 2 0.45
        SELECT CONF() FROM (SELECT id FROM r ORDER BY id LIMIT 1) JOIN s USING (id) => 0.56
        SELECT CONF() FROM (SELECT id FROM r CONFIDENCE THRESHOLD 0.8) JOIN s USING (id) => 0.45
        SELECT CONF() FROM (SELECT * FROM r JOIN s ON r.k = s.k) TOP-K 1 => 0.56
        SELECT CONF() FROM (SELECT CONF() FROM pairs) TOP-K 1 => 0.56
        SELECT CONF() FROM (SELECT confidence AS conf FROM s JOIN r USING (k)) TOP-K 1 => 0.56
        SELECT id FROM c WHERE id IN (SELECT id FROM r TOP-K 1) => 2
        SELECT id, (SELECT s.id FROM s WHERE s.k = c.k TOP-K 1) FROM c ORDER BY id => 1 1; 2 1; 3 3
        SELECT id FROM r WHERE EXISTS (SELECT 1 FROM c WHERE c.k = r.k) TOP-K 9 => 2; 1
        SELECT id FROM r WHERE conf > (SELECT AVG(confidence) FROM s) TOP-K 9 => 2; 1
        SELECT r.id, (SELECT MAX(p) FROM c WHERE c.id = s.id) FROM r JOIN s USING (k) TOP-K 2
          => 1 0.5; 1 0.25
        SELECT id FROM (SELECT id FROM r ORDER BY CONF) LIMIT 1 => 2
        """);
  }

  @TestFactory
  Stream<DynamicTest> declarations() {
    return cases(
        """
        SELECT id, CONF() FROM (SELECT *, p AS conf FROM c) TOP-K 2 => 3 1; 1 0.5
        SELECT CONF() FROM c AS t (id, k, conf, stars) TOP-K 1 => 1
        WITH w (confidence) AS (SELECT p FROM c) SELECT CONF() FROM w TOP-K 1 => 1
        SELECT k, CONF() FROM (SELECT k, AVG(p) AS conf FROM c GROUP BY k) TOP-K 2 => y 1; x 0.375
        WITH m AS (SELECT id, p / 2 AS conf FROM c) SELECT CONF() FROM m a JOIN m b USING (id) TOP-K 1
          => 0.5
        SELECT CONF() FROM (SELECT id, p AS conf FROM c) a
          JOIN (SELECT p AS confidence, id FROM c WHERE id = 1) b USING (id) => 0.5
        SELECT CONF() FROM (SELECT id, p AS conf FROM c) a
          JOIN (SELECT id, p / 2 AS conf FROM c WHERE id = 1) b USING (id) => 0.125
        WITH m AS (SELECT x.id, x.p * y.p AS conf FROM c x JOIN c y ON x.id = 1 AND y.id < 3)
          SELECT CONF() FROM m a, m b ORDER BY CONF => 0.25; 0.125; 0.03125; 0.03125
        SELECT CONF() FROM inline a JOIN inline b USING (id) TOP-K 2 => 0.5; 0.25
        WITH v (id, conf) AS (VALUES (1, 0.5)) SELECT CONF() FROM v a, v b => 0.5
        WITH v AS (SELECT 0.5 AS conf UNION ALL SELECT 0.5) SELECT CONF() FROM v a, v b TOP-K 4
          => 0.5; 0.5; 0.25; 0.25
        SELECT CONF() FROM (VALUES 0.5) a (conf), (VALUES 0.5) b (conf) => 0.25
        """);
  }

  @TestFactory
  Stream<DynamicTest> merging() {
    return cases(
        """
        SELECT DISTINCT k, CONF() FROM twins => x 0.75
        SELECT DISTINCT CONF() FROM twins WHERE id > 5 =>
        SELECT DISTINCT k, 1 - CONF() FROM s ORDER BY CONF => x 0.1; y 0.9
        SELECT DISTINCT k FROM s CONFIDENCE THRESHOLD 0.85 => x
        SELECT DISTINCT k, CONF() FROM s WHERE CONF() < 0.8 TOP-K 1 => x 0.5
        SELECT k, CONF() FROM s GROUP BY k CONFIDENCE THRESHOLD 0.85 TOP-K 5 => x 0.9
        SELECT k, CONF() FROM gaps GROUP BY k ORDER BY CONF => y 0; x null
        SELECT DISTINCT k, CONF() FROM twins JOIN c USING (k) => x 0.75
        SELECT CONF() FROM (SELECT DISTINCT k FROM s) JOIN r USING (k) TOP-K 1 => 0.63
        SELECT k, CONF() FROM r UNION SELECT k, CONF() FROM s ORDER BY CONF => x 0.97; y 0.91; z 0.4
        SELECT k FROM r UNION SELECT k FROM s TOP-K 1 => x
        SELECT DISTINCT a, CONF() FROM pairs ORDER BY CONF => 1 0.63; 2 0.09
        SELECT a, CONF() FROM pairs UNION SELECT id, CONF() FROM r TOP-K 2 => 2 0.9; 1 0.7
        SELECT CONF() FROM (SELECT DISTINCT k FROM s) JOIN s USING (k) ORDER BY id => 0.8; 0.5; 0.1
        SELECT DISTINCT id, CONF() FROM unkeyed => 1 0.5
        SELECT DISTINCT CONF(), LINEAGE() FROM keyed a, keyed b => 0.625 keyed#1 OR keyed#2
        SELECT id, CONF() FROM r WHERE k IN (SELECT k FROM s) TOP-K 9 => 1 0.63; 2 0.09
        SELECT id FROM c WHERE EXISTS (SELECT 1 FROM s) CONFIDENCE THRESHOLD 0.92 =>
        SELECT CONF() FROM (SELECT k FROM twins UNION SELECT k FROM twins WHERE id = 1) => 0.75
        SELECT id, CONF() FROM r UNION ALL SELECT id, CONF() FROM s TOP-K 3 => 2 0.9; 1 0.8; 1 0.7
        SELECT CONF() FROM (SELECT a FROM pairs UNION ALL SELECT 7) TOP-K 2 => 1; 0.56
        SELECT id, conf FROM r UNION ALL SELECT 7, 0.8 TOP-K 2 => 2 0.9; 7 0.8
        SELECT CONF() FROM (SELECT id FROM r UNION ALL SELECT id FROM s) u JOIN r USING (id) TOP-K 3
          => 0.9; 0.7; 0.56
        """);
  }

  @TestFactory
  Stream<DynamicTest> aggregates() {
    return cases(
        """
        SELECT COUNT(*) + 1 FROM twins => 3
        SELECT COUNT(*) FROM twins CONFIDENCE THRESHOLD 0.9 => 0
        SELECT SUM(CONF()) FROM pairs => 1
        SELECT COUNT(*) FROM pairs CONFIDENCE THRESHOLD 0.3 => 2
        SELECT a, SUM(conf) FROM pairs WHERE CONF() < 0.5 GROUP BY a ORDER BY a => 1 0.35; 2 0.09
        SELECT k, MAX(conf) AS conf FROM r GROUP BY k ORDER BY conf => z 0.4; x 0.7; y 0.9
        SELECT * FROM (SELECT MAX(conf) AS conf FROM r GROUP BY k) ORDER BY conf => 0.4; 0.7; 0.9
        SELECT COUNT(*) FROM gaps WHERE id > 1 GROUP BY conf ORDER BY conf => 1; 1
        SELECT COUNT(*) FROM r TOP-K 1 !> WHERE CONF() >= t
        SELECT COUNT(*) FROM r CONFIDENCE BY id !> WHERE CONF() >= t
        SELECT COUNT(*) FROM r GROUP BY k CONFIDENCE THRESHOLD 0.5 !> WHERE CONF() >= t
        SELECT COUNT(*) FROM r GROUP BY k ORDER BY CONF !> WHERE CONF() >= t
        SELECT COUNT(*), CONF() FROM r !> WHERE CONF() >= t
        """);
  }

  @TestFactory
  Stream<DynamicTest> refusals() {
    return cases(
        """
        SELECT CONF() FROM unkeyed a, unkeyed b !> self-join with no row identity: table unkeyed
        SELECT CONF() FROM (SELECT DISTINCT id FROM unkeyed), unkeyed !> unkeyed has no row identity
        SELECT DISTINCT u.id, CONF() FROM unkeyed u, r !> unkeyed has no row identity
        SELECT LINEAGE() FROM unkeyed !> unkeyed has no row identity
        SELECT id, 2 * CONF() FROM r UNION SELECT id, CONF() FROM s !> compared by CONF()
        SELECT DISTINCT k, id * CONF() FROM r !> column id, which is not selected
        SELECT DISTINCT k FROM r CONFIDENCE BY id !> CONFIDENCE BY cannot close a query with DISTINCT
        SELECT k, CONF() FROM r GROUP BY ROLLUP (k) !> ROLLUP
        SELECT k FROM r EXCEPT SELECT k FROM s TOP-K 1 !> EXCEPT
        SELECT k FROM r INTERSECT SELECT k FROM s TOP-K 1 !> INTERSECT
        SELECT id FROM r WHERE k NOT IN (SELECT k FROM s) TOP-K 1 !> NOT IN over an uncertain table
        SELECT CONF() FROM c WHERE NOT EXISTS (SELECT 1 FROM s) !> NOT EXISTS over an uncertain table
        SELECT CONF() FROM r WHERE id = 1 OR EXISTS (SELECT 1 FROM s) !> For OR, use UNION
        SELECT CONF(), k IN (SELECT k FROM s) FROM r !> IN over an uncertain table in this place
        SELECT CONF() FROM r WHERE id > ALL (SELECT id FROM s) !> SOME, ANY or ALL
        SELECT CONF() FROM r WHERE id IN (SELECT MAX(id) FROM s) !> result of an aggregate
        SELECT CONF() FROM r WHERE id IN (SELECT c.id FROM c LEFT JOIN s USING (k)) !> outer join
        SELECT CONF() FROM r WHERE id = (SELECT id FROM s TOP-K 1) !> scalar sub-query
        SELECT DISTINCT c.k, CONF() FROM c LEFT JOIN s ON c.k = s.k !> outer join
        SELECT SUM(CONF()) FROM r LEFT JOIN s ON r.k = s.k !> outer join
        SELECT SUM(CONF()) FROM r LEFT JOIN c ON r.id = c.id => 2
        SELECT CONF() FROM (SELECT k, COUNT(*) FROM r GROUP BY k) !> result of an aggregate
        SELECT CONF() FROM (SELECT id FROM r CONFIDENCE BY id) t !> table t, which has CONFIDENCE BY
        SELECT CONF() FROM (SELECT conf / 2 AS conf FROM r) t !> table t, which redefines conf
        SELECT CONF() FROM (SELECT confidence AS conf FROM doubled) !> redefines conf
        """);
  }
}
