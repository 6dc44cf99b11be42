# yaml-language-server: $schema=../../docs/definitions.schema.json
name: AppEngine
display_name: App Engine
completes_upstream: true
versions:
  - name: ga
    base_url: https://appengine.googleapis.com/v1/
  - name: beta
    base_url: https://appengine.googleapis.com/v1beta/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
shapes:
  InboundServices:
    field:
      type: Array
      description: The kinds of message, beside ordinary requests, that the version receives.
      item_type:
        type: Enum
        enum_values:
          - INBOUND_SERVICE_MAIL
          - INBOUND_SERVICE_MAIL_BOUNCE
          - INBOUND_SERVICE_XMPP_ERROR
          - INBOUND_SERVICE_XMPP_MESSAGE
          - INBOUND_SERVICE_XMPP_SUBSCRIBE
          - INBOUND_SERVICE_XMPP_PRESENCE
          - INBOUND_SERVICE_CHANNEL_PRESENCE
          - INBOUND_SERVICE_WARMUP
  Handlers:
    field:
      type: Array
      description: Rules that route requests by their path. The first that matches applies.
      server_default: [{urlRegex: .*, script: {scriptPath: auto}, login: LOGIN_OPTIONAL}]
      item_type:
        type: NestedObject
        properties:
          - name: urlRegex
            type: String
            description: A regular expression for the paths that the rule covers.
          - name: securityLevel
            type: Enum
            description: Whether these paths need HTTPS.
            enum_values: [SECURE_DEFAULT, SECURE_NEVER, SECURE_OPTIONAL, SECURE_ALWAYS]
          - name: login
            type: Enum
            description: Who may request these paths.
            enum_values: [LOGIN_OPTIONAL, LOGIN_ADMIN, LOGIN_REQUIRED]
          - name: authFailAction
            type: Enum
            description: What a visitor who must sign in, and has not, gets.
            enum_values: [AUTH_FAIL_ACTION_REDIRECT, AUTH_FAIL_ACTION_UNAUTHORIZED]
          - name: redirectHttpResponseCode
            type: Enum
            description: The status of the redirect that `security_level` causes.
            enum_values:
              - REDIRECT_HTTP_RESPONSE_CODE_301
              - REDIRECT_HTTP_RESPONSE_CODE_302
              - REDIRECT_HTTP_RESPONSE_CODE_303
              - REDIRECT_HTTP_RESPONSE_CODE_307
          - name: script
            type: NestedObject
            description: Passes the request to the application.
            properties:
              - name: scriptPath
                type: String
                description: The script's path from the root of the application, or `auto`.
                required: true
          - name: staticFiles
            type: NestedObject
            description: Answers with a file that was deployed.
            properties:
              - name: path
                type: String
                description: >-
                  The file's path from the root of the application. It may refer to groups of `url_regex`.
              - name: uploadPathRegex
                type: String
                description: A regular expression for all the files that the rule may serve.
              - name: httpHeaders
                type: KeyValuePairs
                description: Headers to add to each response.
              - name: mimeType
                type: String
                description: The media type of the files. By default it follows from each file's extension.
              - name: expiration
                type: String
                description: How long browsers and proxies may cache a file, in seconds, such as `600s`.
                sample: 600s
              - name: requireMatchingFile
                type: Boolean
                description: Whether a request for a file that does not exist goes on to the next rule.
              - name: applicationReadable
                type: Boolean
                description: Whether the application's code can read the files too.
