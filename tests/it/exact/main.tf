resource "aquarium_tank" "it" {
  title     = "Reef"
  heated    = false
  door_code = "1234"
  doses     = { iron = 0.5 }
  grid      = [[1, 2], [0]]
  feeds     = { daily = [{ at_hour = 8 }] }
  lid       = { colour = "black", vents = 2 }
  plants    = [{ species = "fern" }, { species = "moss", tall = true }]
  lamps     = { day = { watts = 20 } }
  filter    = { canister = { flow_rate = 900 } }
  spares    = [{ sponge = { pores = 30 } }]
  cleaning  = { interval = { days = 14 } }
  water     = { well = "north" }
}
