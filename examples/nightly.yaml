# yaml-language-server: $schema=../docs/job.schema.json
version: 1
params:
  OLD: customers.csv
steps:
  - id: changed
    command: diff
    inputs: ["${OLD}", customers-new.csv]
    key: customer_id
  - command: join
    inputs:
      - orders.csv
      - {step: changed, port: updated}
    on: customer_id:auto
