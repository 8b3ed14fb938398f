-- The two best days out, a museum and a restaurant in one district, that cost at most 20.
-- The figures are those of the running example of Xie, Lakshmanan and Wood (PVLDB 2011).
SELECT museum, restaurant, m.cost + r.cost AS cost, m.rating + r.rating AS rating
FROM museums m
JOIN restaurants r ON m.district = r.district
WHERE m.cost + r.cost <= 20
ORDER BY rating DESC, museum
LIMIT 2;
