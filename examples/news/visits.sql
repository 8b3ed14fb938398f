-- Where are ministers going? Every article, person and country here is invented.
-- ./stairjoin examples/news -f examples/news/visits.sql
SELECT m.name, v.town, CONF()
FROM TABLE(EXTRACT_TEXT(source => 'articles', text_column => 'body', precision => 0.8,
       pattern => 'Minister (?<name>[A-Z][a-z]+ [A-Z][a-z]+)')) m
JOIN TABLE(EXTRACT_TEXT(source => 'articles', text_column => 'body', precision => 0.9,
       pattern => '(?<name>[A-Z][a-z]+ [A-Z][a-z]+) will visit (?<town>[A-Z][a-z]+)')) v
  ON m.name = v.name
TOP-K 2;
