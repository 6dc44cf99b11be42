name: AppEngine
display_name: App Engine
versions:
  - name: ga
    base_url: https://appengine.googleapis.com/v1/
  - name: beta
    base_url: https://appengine.googleapis.com/v1beta/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
