resource "kubernetes_config_map_v1" "oven" {
  metadata {
    name = "oven"

    labels = {
      "app.kubernetes.io/name" = "bakery"
    }
  }

  data = {
    unit          = "celsius"
    "timers.json" = jsonencode({ rye = 55, spelt = 40 })
  }

  binary_data = {
    "chime.bin" = "AAECAw=="
  }
}
