-- The best hotels under 180 a night. Only alpha has prices and only beta has ratings, so each
-- rating is weighed by the confidence that the two records are one hotel.
SELECT a.name, a.town, a.price, b.rating, CONF() AS score
FROM alpha a
JOIN pairs p ON p.left_id = a.id
JOIN beta b ON b.id = p.right_id
WHERE p.state = 'merged' AND a.price < 180
CONFIDENCE BY p.conf * b.rating
TOP-K 5;
