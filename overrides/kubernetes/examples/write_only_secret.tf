variable "supplier_key" {
  type      = string
  ephemeral = true
}

resource "kubernetes_secret_v1" "supplier" {
  metadata {
    name = "supplier"
  }

  # Raise the revision to send a new key.
  data_wo_revision = 1
  data_wo = {
    key = var.supplier_key
  }
}
