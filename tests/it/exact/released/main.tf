resource "aquarium_tank" "it" {
  title     = "Reef"
  heated    = false
  door_code = "1234"
  doses     = jsonencode({ iron = 0.5 })
  grid      = jsonencode([[1, 2], [0]])
  feeds     = jsonencode({ daily = [{ atHour = 8 }] })

  lid {
    colour = "black"
    vents  = 2
  }
  plants {
    species = "fern"
  }
  plants {
    species = "moss"
    tall    = true
  }
  lamps {
    key   = "day"
    watts = 20
  }
  filter {
    kind      = "canister"
    flow_rate = 900
  }
  spares {
    kind  = "sponge"
    pores = 30
  }
  cleaning {
    days = 14
  }
  water {
    well = "north"
  }
}
