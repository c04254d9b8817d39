-- The server's reports on the whole workspace.
local skillwire = require('skillwire')

local M = {}

local TYPES = { error = 'E', warning = 'W', info = 'I', hint = 'N' }
local START_MS = 30000

local function say(message, level)
  vim.notify('skillwire: ' .. message, level)
end

--- The server of this buffer, or else one for the working directory.
local function connect()
  local client = vim.lsp.get_clients({ name = 'skillwire', bufnr = 0 })[1]
  if client then
    return client
  end
  local ok, why = skillwire.can_run()
  if not ok then
    return say(why .. ' ' .. skillwire.INSTALL, vim.log.levels.ERROR)
  end
  local root = require('skillwire.root').find(vim.api.nvim_buf_get_name(0)) or vim.fn.getcwd()
  local config = vim.tbl_extend('force', vim.lsp.config.skillwire, { root_dir = root })
  client = vim.lsp.get_client_by_id(vim.lsp.start(config, { attach = false }) or -1)
  vim.wait(START_MS, function()
    return not client or client.initialized or client:is_stopped()
  end)
  if client and client.initialized then
    return client
  end
  say('the server did not start. See :checkhealth skillwire', vim.log.levels.ERROR)
end

local function request(name, format, use)
  local client = connect()
  if not client then
    return
  end
  local params = { command = 'skillwire.' .. name, arguments = { { format = format } } }
  client:request('workspace/executeCommand', params, function(problem, result)
    if problem then
      return say(problem.message, vim.log.levels.ERROR)
    end
    use(result, client.root_dir)
  end)
end

--- Findings count characters, and the quickfix list counts bytes.
local function byte_column(file, line, column)
  local buffer = vim.fn.bufadd(file)
  local text = vim.fn.getbufline(buffer, line)[1]
    or (vim.fn.filereadable(file) == 1 and vim.fn.readfile(file, '', line)[line])
  return text and vim.str_byteindex(text, 'utf-32', column - 1, false) + 1 or column
end

---@param with_notes boolean
function M.audit(with_notes)
  request('audit', 'json', function(audit, root)
    local function file(entry)
      return vim.fs.normalize(vim.fs.joinpath(root, entry.path), { expand_env = false })
    end
    local items = {}
    for _, skipped in ipairs(audit.skipped) do
      table.insert(items, { filename = file(skipped), lnum = 1, type = 'E', text = 'not checked: ' .. skipped.reason })
    end
    for _, where in ipairs(audit.crashes) do
      table.insert(items, { type = 'E', text = 'a bug in skillwire cost the result of ' .. where })
    end
    for _, found in ipairs(audit.findings) do
      if with_notes or found.severity == 'error' or found.severity == 'warning' then
        table.insert(items, {
          filename = file(found),
          lnum = found.line,
          col = byte_column(file(found), found.line, found.column),
          type = TYPES[found.severity],
          text = ('%s [%s]'):format(found.message, found.rule),
        })
      end
    end
    vim.fn.setqflist({}, ' ', { title = 'skillwire audit', items = items })
    vim.cmd('botright cwindow')
    if #items == 0 then
      say(audit.files == 0 and 'no plugin or skill was found in ' .. root or 'nothing to report')
    end
  end)
end

--- Opens a report in a split that `q` closes.
---@param format 'markdown'|'text' also the file type
function M.show(name, format)
  request(name, format, function(text)
    vim.cmd.new()
    vim.api.nvim_buf_set_lines(0, 0, -1, false, vim.split(text, '\n'))
    vim.cmd('setlocal buftype=nofile bufhidden=wipe noswapfile nomodifiable nowrap')
    vim.bo.filetype = format
    vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = true })
  end)
end

return M
