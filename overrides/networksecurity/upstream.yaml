resources:
  AuthzPolicy:
    faulty_imports: ['{{name}}']
  DnsThreatDetector:
    faulty_imports: ['{{name}}']
