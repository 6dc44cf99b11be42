resources:
  Folder:
    faulty_imports: ['{{name}}']
  TeamFolder:
    faulty_imports: ['{{name}}']
