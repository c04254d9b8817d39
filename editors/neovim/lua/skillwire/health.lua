local skillwire = require('skillwire')

local M = {}

local function check_server(cmd)
  local ok, why = skillwire.can_run()
  if not ok then
    return vim.health.error(why, { skillwire.INSTALL, "Or name it: vim.lsp.config('skillwire', { cmd = { PATH, 'lsp' } })" })
  end
  local lsp = type(cmd) == 'table' and vim.fn.index(cmd, 'lsp') or nil
  if not lsp then
    return vim.health.info('`cmd` is a function, so the server was not tried.')
  elseif lsp < 0 then
    return vim.health.error('`cmd` lacks the argument `lsp`.', "Write cmd = { 'skillwire', 'lsp' }")
  end
  local done = vim.system(vim.list_extend(vim.list_slice(cmd, 1, lsp), { '--version' }), { text = true }):wait(30000)
  if done.code == 0 and vim.startswith(done.stdout, 'skillwire ') then
    vim.health.ok(('%s (%s)'):format(vim.trim(done.stdout), vim.fn.exepath(cmd[1])))
  else
    vim.health.error(('`%s` does not run skillwire. %s'):format(cmd[1], done.stderr or ''), skillwire.INSTALL)
  end
end

function M.check()
  vim.health.start('skillwire')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed.')
  end
  check_server(vim.lsp.config.skillwire.cmd)
  local clients = vim.lsp.get_clients({ name = 'skillwire' })
  for _, client in ipairs(clients) do
    vim.health.ok('Serving ' .. tostring(client.root_dir))
  end
  if #clients == 0 then
    vim.health.info('Not running. It starts when you open a file of a plugin, a skill or a project with `.claude`.')
  end
  vim.health.info('Log: ' .. vim.lsp.log.get_filename())
end

return M
