"""What the specification asks of a server's life cycle, where pygls stays silent: every request gets an answer."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcParseError, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol


class Protocol(LanguageServerProtocol):
    @property
    def is_shut_down(self) -> bool:
        return self._shutdown

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls calls this for every object in a message, and would take any with a `jsonrpc` key for a message."""
        return data

    def _structured(self, data: dict[str, Any]) -> Any:
        if "jsonrpc" in data and "method" in data:
            data.setdefault("params", None)  # they may be left out, and pygls needs them for an unknown method
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._refuse(data["id"], error)
            raise

    def handle_message(self, message: Any) -> None:
        message = self._structured(message) if isinstance(message, dict) else message
        if getattr(message, "jsonrpc", None) != self.VERSION:
            asked = message.get("id") if isinstance(message, dict) else getattr(message, "id", None)
            self._refuse(asked, JsonRpcInvalidRequest("this is not a JSON-RPC 2.0 message"))
        elif (error := self._out_of_turn(getattr(message, "method", None))) is None:
            super().handle_message(message)
            for key in [key for key, future in self._request_futures.items() if future.done()]:
                del self._request_futures[key]  # pygls keeps one for every notification that it has handled
        elif hasattr(message, "id"):
            self._refuse(message.id, error)

    def refuse_unreadable(self) -> None:
        self._refuse(None, JsonRpcParseError())

    def _out_of_turn(self, method: str | None) -> JsonRpcException | None:
        if method in (None, types.EXIT):
            return None
        if self._shutdown:
            return JsonRpcInvalidRequest("the server has shut down")
        if self._workspace is None:
            return None if method == types.INITIALIZE else JsonRpcServerNotInitialized()
        return JsonRpcInvalidRequest("the server is initialised already") if method == types.INITIALIZE else None

    def _refuse(self, asked: object, error: JsonRpcException) -> None:
        """`id` is null, and never left out, where it could not be read."""
        known = asked if isinstance(asked, int | str) else None
        self._send_data({"jsonrpc": self.VERSION, "id": known, "error": error.to_response_error()})
