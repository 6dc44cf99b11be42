resources:
  Connection:
    faulty_imports: ['{{name}}']
