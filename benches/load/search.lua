-- A plain memoised search of a script, as a teacher might write one.
-- Usage: lua5.4 search.lua SCRIPT DEALS. It prints the seconds and the positions, in all.
dofile(arg[1])

local known, positions

local function key(at)
  local parts = {}
  for i, field in ipairs(fields) do
    local value = at[field]
    parts[i] = type(value) == "table" and table.concat(value, ",") or value
  end
  return table.concat(parts, " ")
end

local function chance(at)
  if at == "win" then return 1 elseif at == "loss" then return 0 elseif at == "draw" then return 0.5 end
  local name = key(at)
  if known[name] then return known[name] end
  local best = 0
  for _, move in ipairs(moves(at)) do
    local sum, total = 0, 0
    for _, outcome in ipairs(outcomes(at, move)) do
      local weight = outcome.weight or 1
      if weight > 0 then
        local worth = chance(outcome.to)
        if players == 2 and type(outcome.to) == "table" and not outcome.again then worth = 1 - worth end
        sum, total = sum + weight * worth, total + weight
      end
    end
    best = math.max(best, sum / total)
  end
  known[name], positions = best, positions + 1
  return best
end

math.randomseed(1)
positions = 0
local began = os.clock()
for _ = 1, tonumber(arg[2]) do
  known = {}
  chance(deal(math.random))
end
print(os.clock() - began, positions)
