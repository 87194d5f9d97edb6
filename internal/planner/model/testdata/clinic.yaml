tables:
  - name: patients
    rows: 3
    key: [national_id]
    notes: [The row of Zqara was read twice.]
    columns:
      - {name: national_id, type: text, role: key, personal: true}
      - {name: name, type: text, role: label, personal: true}
      - {name: email, type: text, role: category, personal: true, stats: {distinct: 3, common: [zqara@zqmail.test]}}
      - {name: born, type: date, role: time, personal: true, stats: {first: 1961-07-19, last: 1988-11-27}}
      - {name: city, type: text, role: category, stats: {distinct: 2, common: [Leeds, York]}}
      - {name: remark, type: text, role: label}
  - name: visits
    rows: 4
    key: [visit_id]
    time: day
    columns:
      - {name: visit_id, type: integer, role: key, unit: code}
      - {name: patient, type: text, role: key}
      - {name: day, type: date, role: time, stats: {distinct: 40, first: 2024-01-10, last: 2024-04-10}}
      - {name: ward, type: text, role: category, stats: {distinct: 2, common: [Dental, Surgery]}}
      - {name: fee, type: number, role: measure, stats: {min: 75, max: 300}}
links:
  - {name: visitor, from: visits, from_columns: [patient], to: patients, to_columns: [national_id]}
entities:
  - {name: patient, table: patients, key: [national_id], label: [name]}
  - {name: visit, table: visits, key: [visit_id]}
metrics:
  - {name: fees, table: visits, expression: sum(fee)}
  - {name: own fees, table: visits, expression: "sum(fee) FILTER (WHERE patients.name = 'Bozq Zqunt' AND ward = 'Dental')"}
