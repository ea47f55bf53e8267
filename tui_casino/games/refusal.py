class Refusal(Exception):
    """Something was not done. The message says why, in one line that is fit to show."""


class IllegalMove(Refusal):
    pass


class ShortOfFunds(Refusal):
    pass
