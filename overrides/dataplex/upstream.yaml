resources:
  Datascan:
    faulty_imports: ['{{data_scan_id}}']
