# The test fills in VERSION and PROJECT.
terraform {
  required_providers {
    google = { source = "registry.terraform.io/hashicorp/google", version = "${VERSION}" }
  }
}

provider "google" {
  project = "${PROJECT}"
}

resource "google_pubsub_topic" "topic" {
  for_each = toset(["orders", "dead-letters"])
  name     = each.key
  labels   = { team = "billing" }
}

resource "google_pubsub_subscription" "reader" {
  name  = "reader"
  topic = google_pubsub_topic.topic["orders"].id
  dead_letter_policy {
    dead_letter_topic     = google_pubsub_topic.topic["dead-letters"].id
    max_delivery_attempts = 7
  }
}

resource "google_service_account" "publisher" {
  account_id = "publisher"
}

resource "google_pubsub_topic_iam_member" "publisher" {
  topic  = google_pubsub_topic.topic["orders"].name
  role   = "roles/pubsub.publisher"
  member = google_service_account.publisher.member
}

resource "google_project_iam_member" "ann" {
  project = "${PROJECT}"
  role    = "roles/viewer"
  member  = "user:ann@example.com"
}

resource "google_storage_bucket" "logs" {
  name     = "${PROJECT}-logs"
  location = "EU"
  lifecycle_rule {
    action { type = "Delete" }
    condition { age = 30 }
  }
}

resource "google_storage_bucket_iam_binding" "readers" {
  bucket  = google_storage_bucket.logs.name
  role    = "roles/storage.objectViewer"
  members = ["user:ann@example.com", "user:bob@example.com"]
}

# Pontoon serves this one with the DCL.
resource "google_logging_project_exclusion" "noise" {
  name   = "noise"
  filter = "severity<INFO"
}

resource "google_monitoring_notification_channel" "pager" {
  type   = "webhook_basicauth"
  labels = { url = "https://pager.example.com", username = "robot" }
  sensitive_labels { password = "open-sesame" }
}

resource "google_monitoring_alert_policy" "silence" {
  display_name          = "Silence"
  combiner              = "OR"
  notification_channels = [google_monitoring_notification_channel.pager.id]
  conditions {
    display_name = "No orders"
    condition_absent {
      duration = "300s"
      filter   = "resource.type = \"pubsub_topic\""
    }
  }
}

data "google_pubsub_topic" "orders" {
  name = google_pubsub_topic.topic["orders"].name
}

resource "terraform_data" "note" {}
