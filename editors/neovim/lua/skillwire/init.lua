local M = {}

M.INSTALL = 'Run `uv tool install .` or `pipx install .` in a checkout of skillwire.'

--- Whether the configured server can run. If not, the second value says why.
function M.can_run()
  local cmd = vim.lsp.config.skillwire.cmd
  if type(cmd) == 'table' and vim.fn.executable(cmd[1]) == 0 then
    return false, ('`%s` was not found.'):format(cmd[1])
  end
  return true
end

--- Neovim only logs a server that is missing, so say it once, when a file needs it.
local function warn_if_missing(event)
  local ok, why = M.can_run()
  if not ok and require('skillwire.root').find(vim.api.nvim_buf_get_name(event.buf)) then
    vim.notify_once(('skillwire: %s %s'):format(why, M.INSTALL), vim.log.levels.WARN)
  end
end

function M.start()
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.notify('skillwire needs Neovim 0.11 or later', vim.log.levels.WARN)
  end
  vim.lsp.enable('skillwire')
  local group = vim.api.nvim_create_augroup('skillwire', {})
  vim.api.nvim_create_autocmd('FileType', { group = group, pattern = { 'markdown', 'json' }, callback = warn_if_missing })

  vim.api.nvim_create_user_command('SkillwireAudit', function(command)
    require('skillwire.reports').audit(command.bang)
  end, { bang = true, desc = 'Put errors and warnings in the quickfix list; with !, notes too' })
  vim.api.nvim_create_user_command('SkillwireBenchmark', function()
    require('skillwire.reports').show('benchmark', 'markdown')
  end, { desc = 'Show the benchmark report' })
  vim.api.nvim_create_user_command('SkillwireGraph', function()
    require('skillwire.reports').show('graph', 'text')
  end, { desc = 'Show the handoff graph' })
end

return M
