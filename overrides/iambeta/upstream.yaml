# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  ValidateWorkloadIdentityPoolId: validate_pool_id
  ValidateWorkloadIdentityPoolProviderId: unreserved_id("^[a-z0-9-]{4,32}$")
  ValidateWorkloadIdentityPoolNamespaceId: unreserved_id("^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$")
  ValidateWorkloadIdentityPoolManagedIdentityId: unreserved_id("^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$")
  jwksJsonDiffSuppress: same_json
  pre_create/iam_workload_identity_pool: hold_back_rules
  post_create/iam_workload_identity_pool: set_rules
  post_read/iam_workload_identity_pool: list_rules
  pre_create/iam_workload_identity_pool_managed_identity: hold_back_rules
  post_create/iam_workload_identity_pool_managed_identity: set_rules
  post_read/iam_workload_identity_pool_managed_identity: list_rules
resources:
  WorkloadIdentityPool:
    data_source: true
    mock: &rules
      replies:
        - {request: 'GET {{%name}}:listAttestationRules', body: {}}
        - {request: 'POST {{%name}}:setAttestationRules', body: {done: true, response: {}}}
    samples:
      # They have calls of their own, whose effect the mock cannot keep.
      attestationRules: []
  WorkloadIdentityPoolManagedIdentity:
    mock: *rules
    samples:
      # They have calls of their own, whose effect the mock cannot keep.
      attestationRules: []
  WorkloadIdentityPoolProvider:
    data_source: true
