# Each change makes a new config map under a new name, which makes the pods that use it restart.
resource "kubernetes_config_map_v1" "menu" {
  metadata {
    generate_name = "menu-"
  }

  immutable = true

  data = {
    special = "rye"
  }

  lifecycle {
    create_before_destroy = true
  }
}
