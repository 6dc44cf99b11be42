resource "kubernetes_cluster_role_v1" "auditor" {
  metadata {
    name = "bakery:auditor"
  }

  aggregation_rule {
    cluster_role_selectors {
      match_labels = {
        "example.com/part-of" = "audit"
      }

      match_expressions {
        key      = "stage"
        operator = "NotIn"
        values   = ["retired"]
      }
    }
  }
}
