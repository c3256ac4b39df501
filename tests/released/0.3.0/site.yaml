format: 1
catalogue: false
authors: [Ada Example]
year: 2027
datasets:
  - files: ../flows.csv
    name: Four flows
    mapping: ../mapping.yaml
    summary: Made-up rows.
    ground_truth: Written down with the rows.
    licence: CC BY 4.0
    url: https://example.org/flows.csv
    citation: {authors: Example, year: 2027, title: Four made-up flows}
