resource "google_app_engine_standard_app_version" "reports" {
  service    = "reports"
  version_id = "v1"
  runtime    = "python312"

  entrypoint {
    shell = "gunicorn --bind :$PORT reports:app"
  }

  deployment {
    zip {
      source_url = "https://storage.googleapis.com/my-releases/reports-1.0.zip"
    }
  }

  env_variables = {
    TIME_ZONE = "Europe/Lisbon"
  }

  instance_class = "B2"

  basic_scaling {
    max_instances = 3
  }
}
