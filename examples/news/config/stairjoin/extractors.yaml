# Two extractors of one relation. Their costs, precisions and recalls are made up for the example.
careful:
  command: [python3, ministers.py]
  version: 1
  fields: [name, country]
  verbatim: [name, country]
  cost: 1000
  precision: 0.95
  recall: 0.95
  timeout: 10

quick:
  pattern: 'Minister (?<name>[A-Z][a-z]+ [A-Z][a-z]+) of (?<country>[A-Z][a-z]+)'
  cost: 10
  precision: 0.8
  recall: 0.7
