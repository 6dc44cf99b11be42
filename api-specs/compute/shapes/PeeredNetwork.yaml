field:
  required: true
  immutable: true
  diff_suppress_func: compare_self_link_relative_paths
  validation:
    regex: 'projects/(([-a-z0-9]{1,63}\.)*[a-z]([-a-z0-9]{0,61}[a-z0-9])?:)?([0-9]{1,19}|[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)/global/networks/[a-z]([-a-z0-9]*[a-z0-9])?$'
  sample:
    - https://www.googleapis.com/compute/v1/projects/{{project}}/global/networks/alpha
    - https://www.googleapis.com/compute/v1/projects/{{project}}/global/networks/bravo
