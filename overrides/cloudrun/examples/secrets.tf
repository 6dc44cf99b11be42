# The service account needs roles/secretmanager.secretAccessor on both secrets.
resource "google_cloud_run_service" "billing" {
  name     = "billing"
  location = "us-central1"

  template {
    spec {
      service_account_name = "billing@my-project.iam.gserviceaccount.com"

      containers {
        image = "us-docker.pkg.dev/my-project/shop/billing:2.0"

        # A variable is read once, when an instance starts, so pin its version.
        env {
          name = "DATABASE_PASSWORD"
          value_from {
            secret_key_ref {
              name = "database-password"
              key  = "3"
            }
          }
        }

        volume_mounts {
          name       = "signing"
          mount_path = "/etc/signing"
        }
      }

      volumes {
        name = "signing"
        secret {
          secret_name = "invoice-signing-key"
          items {
            key  = "latest"
            path = "key.pem"
          }
        }
      }
    }
  }
}
