resources:
  Cluster:
    faulty_imports: ['{{cluster_id}}']
