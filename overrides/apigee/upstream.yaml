resources:
  EnvironmentApiRevisionDeployment:
    faulty_imports: ['{{id}}']
