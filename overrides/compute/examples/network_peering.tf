locals {
  shop      = "projects/shop-project/global/networks/shop"
  warehouse = "projects/warehouse-project/global/networks/warehouse"
}

resource "google_compute_network_peering" "shop" {
  name                 = "to-warehouse"
  network              = local.shop
  peer_network         = local.warehouse
  import_custom_routes = true
}

resource "google_compute_network_peering" "warehouse" {
  name                 = "to-shop"
  network              = local.warehouse
  peer_network         = local.shop
  export_custom_routes = true
}
