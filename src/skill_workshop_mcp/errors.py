"""The errors that users see. Each message names the cause and the next step."""


class WorkshopError(Exception):
    """A refusal or failure that a person or an agent can act on."""


class SettingsError(WorkshopError):
    """A flag, variable or settings file holds something that is not allowed."""


class StoreError(WorkshopError):
    """The store cannot be used as it is."""


class StaleError(WorkshopError):
    """The text that a proposal would overwrite has changed since it was made."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"The proposal is stale: {cause}. It stays pending; revise it, or reject it.")
