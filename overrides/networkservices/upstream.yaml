resources:
  AuthzExtension:
    faulty_imports: ['{{name}}']
