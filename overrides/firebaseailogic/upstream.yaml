# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_flatten/firebaseailogic_config_traffic_filter: read_traffic_filter
  pre_create/firebase_ai_logic_prompt_template: set_query_if_set("regionalPropagationDisabled", "regional_propagation_disabled")
  pre_update/firebase_ai_logic_prompt_template: set_query_if_set("regionalPropagationDisabled", "regional_propagation_disabled")
  pre_delete/firebase_ai_logic_prompt_template: set_query_if_set("regionalPropagationDisabled", "regional_propagation_disabled")
  pre_create/firebase_ai_logic_prompt_template_lock: set_query_if_set("regionalPropagationDisabled", "regional_propagation_disabled")
  pre_delete/firebase_ai_logic_prompt_template_lock: set_query_if_set("regionalPropagationDisabled", "regional_propagation_disabled")
  post_read/firebase_ai_logic_prompt_template_lock: gone_unless_locked
