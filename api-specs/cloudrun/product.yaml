name: CloudRun
display_name: Cloud Run
versions:
  - name: ga
    base_url: https://{{location}}-run.googleapis.com/
  - name: beta
    base_url: https://{{location}}-run.googleapis.com/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
