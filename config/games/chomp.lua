title = "Chomp"
players = 2
rules = [[
Share a bar of chocolate whose corner, a1, is poisoned. In turn, name a square,
such as c2, and eat it with all that is right of it and below. Whoever eats a1
loses. The list rows has the length of each row, from the top.
]]
fields = { "rows" }

local letters = "abcdefg"

function deal(draw)
  local height, width, rows = 3 + draw(2), 4 + draw(3), {}
  for row = 1, height do rows[row] = width end
  return { rows = rows }
end

-- The smallest bite comes first, and the poison last.
function moves(at)
  local squares = {}
  for row = #at.rows, 1, -1 do
    for column = at.rows[row], 1, -1 do
      squares[#squares + 1] = letters:sub(column, column) .. row
    end
  end
  return squares
end

function outcomes(at, square)
  if square == "a1" then return { { to = "loss", say = "That was the poison." } } end
  local kept, bitten_row = square:byte(1) - letters:byte(1), tonumber(square:sub(2))
  local rows = {}
  for row, length in ipairs(at.rows) do
    if row >= bitten_row then length = math.min(length, kept) end
    if length > 0 then rows[row] = length end
  end
  return { { to = { rows = rows } } }
end

function show(at)
  local lines = { "  " }
  for column = 1, at.rows[1] do lines[1] = lines[1] .. " " .. letters:sub(column, column) .. " " end
  for row, length in ipairs(at.rows) do
    lines[row + 1] = row .. " " .. (row == 1 and "[!]" or "[#]") .. string.rep("[#]", length - 1)
  end
  return table.concat(lines, "\n")
end
