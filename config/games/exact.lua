title = "Exact Change"
players = 1
rules = [[
Settle a debt exactly, with coins that come in a known order. Pay or skip the
first of the coins that are left. You may never pay more than you owe.
]]
fields = { "owed", "coins" }

-- The debt is the sum of some of the coins, so it can always be settled.
function deal(draw)
  local owed, coins = 0, {}
  for i = 1, 10 do
    coins[i] = 9 + draw(90)
    if draw(2) == 1 then owed = owed + coins[i] end
  end
  if owed == 0 then return deal(draw) end
  return { owed = owed, coins = coins }
end

function moves(at)
  if at.coins[1] > at.owed then return { "skip" } end
  return { "pay", "skip" }
end

function outcomes(at, move)
  local owed = at.owed
  if move == "pay" then owed = owed - at.coins[1] end
  if owed == 0 then return { { to = "win", say = "The debt is settled." } } end
  if #at.coins == 1 then return { { to = "loss", say = "The coins have run out." } } end
  return { { to = { owed = owed, coins = { table.unpack(at.coins, 2) } } } }
end

function show(at)
  return "You owe " .. at.owed .. "\nCoins: (" .. at.coins[1] .. ") " .. table.concat(at.coins, " ", 2)
end
