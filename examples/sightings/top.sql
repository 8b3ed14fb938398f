-- Witnesses are unsure which car they saw, and the records are unsure who drives what.
-- Which five leads are the most likely to be true?
SELECT s.witness, s.place, s.car, d.driver, CONF()
FROM sightings s
JOIN drivers d ON s.car = d.car
TOP-K 5;
