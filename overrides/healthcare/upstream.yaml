resources:
  PipelineJob:
    faulty_imports: ['{{name}}']
