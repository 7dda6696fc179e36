title = "Dice"
players = 1
rules = [[
Pick the die that is likeliest to beat the house's. Each die has ten faces from
1 to 99, and they add up to 500. Both dice are rolled, and you must roll higher.
]]
fields = { "house", "a", "b", "c", "d", "e" }

-- Nine faces are drawn, until they leave a tenth that makes up the 500.
local function new_die(draw)
  while true do
    local faces, left = {}, 500
    for i = 1, 9 do
      faces[i] = draw(99)
      left = left - faces[i]
    end
    if left >= 1 and left <= 99 then
      faces[10] = left
      table.sort(faces)
      return faces
    end
  end
end

function deal(draw)
  local dice = {}
  for _, name in ipairs(fields) do
    dice[name] = new_die(draw)
  end
  return dice
end

function moves(at)
  return { "a", "b", "c", "d", "e" }
end

function outcomes(at, die)
  local rolls = {}
  for _, mine in ipairs(at[die]) do
    for _, theirs in ipairs(at.house) do
      rolls[#rolls + 1] = {
        to = mine > theirs and "win" or "loss",
        say = "You roll " .. mine .. ", and the house rolls " .. theirs .. ".",
      }
    end
  end
  return rolls
end

function show(at)
  local lines = {}
  for row, name in ipairs(fields) do
    lines[row] = string.format("%5s |", name)
    for _, face in ipairs(at[name]) do
      lines[row] = lines[row] .. string.format("%3d", face)
    end
  end
  return table.concat(lines, "\n")
end
