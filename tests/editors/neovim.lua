-- Scenarios for test_neovim.py, each run in a copy of the broken example: nvim -l neovim.lua SCENARIO
local scenarios = {}

local function eventually(what, condition)
  assert(vim.wait(120000, condition, 20), 'timed out waiting for ' .. what)
end

local function finding(rule)
  return vim.iter(vim.diagnostic.get(0)):find(function(each)
    return each.source == 'skillwire' and each.code == rule
  end)
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), '\n')
end

local function holds(part)
  assert(text():find(part, 1, true), ('no %q in:\n%s'):format(part, text()))
end

local function open(file, rule)
  vim.cmd.edit(file)
  eventually(rule, function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 and finding(rule) ~= nil end)
  return finding(rule)
end

local function fix(file, rule)
  local found = open(file, rule)
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
  eventually(rule .. ' to clear', function() return not finding(rule) end)
end

function scenarios.fixes()
  fix('skills/audit/SKILL.md', 'unquoted-value')
  holds('argument-hint: "[package] [--major]"')
  fix('hooks/guard.py', 'missing-hook-event-name')
  holds('"hookEventName": "PreToolUse"')
end

function scenarios.definition_and_rename()
  open('skills/plan/SKILL.md', 'unconsumed-sidecar')
  local plan = vim.api.nvim_get_current_buf()
  vim.fn.search([[upgrades:\zsapply]])
  vim.lsp.buf.definition()
  eventually('the jump', function() return vim.endswith(vim.api.nvim_buf_get_name(0), 'skills/apply/SKILL.md') end)

  vim.cmd.buffer(plan)
  vim.fn.search([[upgrades:\zsapply]], 'c')
  vim.lsp.buf.rename('install')
  eventually('the move', function() return vim.uv.fs_stat('skills/install/SKILL.md') ~= nil end)
  vim.cmd('silent wall')
  holds('`upgrades:install`')
  assert(vim.list_contains(vim.fn.readfile('skills/install/SKILL.md'), 'name: install'))
  assert(not vim.uv.fs_stat('skills/apply'))
end

function scenarios.commands()
  local plan = vim.fn.readfile('skills/plan/SKILL.md')
  plan[8] = plan[8]:gsub('keep', 'keep — 🙂 —')
  vim.fn.writefile(plan, 'skills/plan/SKILL.md')

  vim.cmd.SkillwireAudit()
  eventually('the quickfix list', function() return #vim.fn.getqflist() > 0 end)
  assert(#vim.fn.getqflist() == 5, vim.inspect(vim.fn.getqflist()))
  vim.cmd('cc 3')
  assert(vim.fn.expand('<cword>') == 'High', vim.fn.expand('<cword>'))
  vim.cmd('SkillwireAudit!')
  eventually('the notes', function() return #vim.fn.getqflist() > 5 end)

  for command, part in pairs({ SkillwireBenchmark = '| upgrades | hook-enforced |', SkillwireGraph = 'unconsumed' }) do
    vim.cmd(command)
    eventually(command, function() return vim.bo.buftype == 'nofile' end)
    holds(part)
    vim.cmd.normal('q')
  end
  assert(#vim.lsp.get_clients() == 1)
end

local function health(part)
  vim.cmd('checkhealth skillwire')
  eventually('the health report', function() return text():find('Log:') ~= nil end)
  holds(part)
end

function scenarios.healthy()
  health('OK skillwire ')
end

function scenarios.missing_server()
  local messages = {}
  vim.notify = function(message) table.insert(messages, message) end
  vim.cmd.edit('../notes.md')
  assert(#messages == 0, vim.inspect(messages))
  vim.cmd.edit('skills/audit/SKILL.md')
  vim.cmd.edit('skills/plan/SKILL.md')
  assert(#messages == 1 and messages[1]:find('uv tool install'), vim.inspect(messages))
  health('ERROR `skillwire` was not found')
end

vim.o.swapfile = false
scenarios[arg[1]]()
for _, client in ipairs(vim.lsp.get_clients()) do
  client:stop(true)
end
