"""What the characters say of each topic in `engine/cast/talk.py`. A model wrote these lines.

A line may claim no more than its topic does. `dear` is what the speaker calls the player.
"""

from __future__ import annotations

from client.platform.language import N_

SHARED = {
    "love_ours": [N_("Six love, {dear}. We did that together.")],
    "love_yours": [N_("Six love. I will be hearing about this all year, {dear}.")],
    "love_mine": [N_("Six love. Come back and give me one, {dear}.")],
    "match_ours": [
        N_("The match is ours. Thank you, partner."),
        N_("That one goes in our column. Same chairs next time?"),
    ],
    "match_theirs": [
        N_("Their match. I would still pick you, {dear}."),
        N_("Let them enjoy it, partner. We know where they play."),
    ],
    "match_yours": [
        N_("Your match, and well played. Same time tomorrow?"),
        N_("You beat me fair and square. The cold drinks are on me."),
    ],
    "match_mine": [
        N_("My match this time. Your chair will be waiting."),
        N_("I will take this one, {dear}. Bring me another soon."),
    ],
    "your_key": [N_("Both ends, with the {tile}. Frame that one.")],
    "my_key": [N_("My last tile was the {tile}, and both ends wanted it.")],
    "double_killed": [N_("You shut the last door on my {tile}.")],
    "old_love_yours": [N_("I have not forgotten the six love you gave me {when}.")],
    "old_love_mine": [N_("No hard feelings about my six love {when}, {dear}?")],
    "old_love_ours": [N_("I am still smiling about our six love {when}.")],
    "your_block": [
        N_("You saw that block coming, didn't you?"),
        N_("A block, and you were right about the count."),
    ],
    "you_fed": [
        N_("Thank you for that {number}. It was all I needed."),
        N_("I went out on your {number}, so half of that is yours."),
    ],
    "cut": [
        N_("That was my {number} you cut, {dear}. I had plans for it."),
        N_("I brought the {number}, you covered it, and here I sit."),
    ],
    "you_pressed": [N_("I knocked on the {number}, and you made me do it again.")],
    "i_pressed": [N_("One knock on the {number} cost you another, {dear}.")],
    "bruk_taken": [
        N_("There go my marks. I was growing fond of them."),
        N_("Wiped clean. Back to the foot of the hill for me."),
        N_("Love beside my name again. I know the way from here."),
    ],
    "bruk_given": [
        N_("Sorry about your marks. They did look nice up there."),
        N_("I had to rub those out before they grew."),
        N_("Your marks are gone, but the night is young."),
    ],
    "tie": [N_("Level on the count. Nobody's hand.")],
    "i_fed": [N_("My {number}, your last tile. We should do that more often.")],
    "your_block_lost": [N_("You closed it and lost the count. We have all done it.")],
    "my_block": [
        N_("I blocked it and held my breath. It came out right."),
        N_("Nobody can play, and that suits me very well."),
    ],
    "my_block_lost": [N_("I shut the door with my own fingers in it.")],
    "last_yours": [N_("You took our last match, {when}. I have been thinking about it.")],
    "last_mine": [N_("I took our last match, {when}. Have you come to collect?")],
    "last_ours": [N_("We won our last match together, {when}. I remember it well.")],
    "your_suit": [N_("So that is where the {number} was living. You laid {n} of them.")],
    "cut_partner": [N_("You covered my {number}, partner, and I had more. Next time.")],
    "one_left": [
        N_("Just me and the {tile}, waiting for a bus."),
        N_("I was down to the {tile}. So near."),
    ],
    "heavy": [N_("{n} pips. Somebody help me carry these home.")],
    "i_knocked": [N_("I knocked {n} times, and nobody was home.")],
    "double_left": [
        N_("The {tile} and I were together to the end."),
        N_("Does anybody want a {tile}? Never used."),
    ],
    "never_stuck": [N_("You had a tile for every turn.")],
    "you_out": [
        N_("So the last one was the {tile}."),
        N_("The {tile}, and your hand is empty. Neatly done."),
        N_("You found a home for the {tile}, {dear}."),
    ],
    "i_out": [
        N_("The {tile} was my last. Shake them up."),
        N_("Down goes the {tile}, and I can rest my hands."),
        N_("I thought that {tile} would never find a place."),
    ],
}
"""Lines for anyone."""

_PATOIS = {
    "love_ours": N_("Six love, partner! Dem nah forget this one."),
    "love_yours": N_("Six love! Mi haffi take the back road home."),
    "love_mine": N_("Six love, {dear}. Everybody get one some time."),
    "match_ours": N_("A fi we match! Mi will sit with you any day."),
    "match_theirs": N_("Dem take this match. We soon come again."),
    "match_yours": N_("The match is yours. Respect, {dear}."),
    "match_mine": N_("This match a mine. Walk good, and come again."),
    "your_key": N_("Out on {tile}, and it fit both ends! Sweet, {dear}."),
    "my_key": N_("See the {tile} deh! Any end mi like."),
    "double_killed": N_("You kill mi {tile}, {dear}. Stone dead."),
    "your_block": N_("You block it, and the count go your way. Sharp!"),
    "you_fed": N_("You give me the {number} and mi gone. Bless up!"),
    "cut": N_("You cut mi {number}, and look what leave in mi hand."),
    "you_pressed": N_("You hear mi knock on the {number}, and you bring it again!"),
    "i_pressed": N_("You knock on the {number}, so mi carry it back come."),
    "bruk_taken": N_("Bruk! All mi hard work gone."),
    "bruk_given": N_("Mi bruk you, {dear}. Wheel and come again."),
    "tie": N_("All that, and nobody get it. Shuffle dem."),
    "i_fed": N_("Mi leave the {number}, and you walk right through."),
    "your_block_lost": N_("You block it, but the count never like you."),
    "my_block": N_("Mi lock the gate, and the count was good."),
    "my_block_lost": N_("Mi block it and lose. Nuh tell nobody."),
    "your_suit": N_("{n} tiles with the {number}! A you own the factory?"),
    "cut_partner": N_("A my {number} you did cut, partner. No worry yourself."),
    "one_left": N_("One tile mi have left. Just the {tile}!"),
    "heavy": N_("{n} pips in mi hand. What a load!"),
    "i_knocked": N_("{n} times mi knock. Mi knuckle sore."),
    "double_left": N_("The {tile} never leave mi hand."),
    "never_stuck": N_("Not one knock from you. Smooth, {dear}."),
    "you_out": N_("Gone with the {tile}. Nice, {dear}."),
    "i_out": N_("The {tile}, and mi done."),
}
_SPANISH = {
    "match_ours": N_("¡Ganamos! You and me, {dear}, any day."),
    "match_theirs": N_("They have the match. Un cafecito, and we go again?"),
    "match_yours": N_("Your match, {dear}. You owe me la revancha."),
    "match_mine": N_("My match, {dear}. La revancha, whenever you like."),
    "your_key": N_("¡Qué belleza! The {tile}, at either end."),
    "my_key": N_("The {tile}, por los dos lados. ¡Ay, qué rico!"),
    "double_killed": N_("You hanged my {tile}. Que en paz descanse."),
    "your_block": N_("¡Buen tranque! You closed it, and you had the count."),
    "you_fed": N_("You left me the {number} to go out on. ¡Eso es pareja!"),
    "cut": N_("Ay, you cut my {number}, and I had more to come."),
    "you_pressed": N_("The {number} again, when I had passed on it. ¡Qué maldad!"),
    "i_pressed": N_("You had passed on the {number}, so I served it again. Perdón."),
    "tie": N_("Empate. All that thinking for nothing!"),
    "i_fed": N_("I left the {number} and you went out on it. ¡Así es!"),
    "your_block_lost": N_("A brave tranque, {dear}, but the count said no."),
    "my_block": N_("¡Trancado! And the count is on my side."),
    "my_block_lost": N_("My own tranque, and I lost it. ¡Qué pena!"),
    "your_suit": N_("¡Oye! You laid {n} tiles with the {number}."),
    "cut_partner": N_("That {number} you covered was mine, {dear}. No pasa nada."),
    "one_left": N_("Only the {tile} left. ¡Por un pelito!"),
    "heavy": N_("Caught with {n} pips. ¡Ay, mi madre!"),
    "i_knocked": N_("I passed {n} times. Paso, paso, all day long."),
    "double_left": N_("Here is my {tile}, still at home. Pobrecito."),
    "never_stuck": N_("You never passed once. ¡Qué mano!"),
    "you_out": N_("Out with the {tile}. ¡Bien jugado!"),
    "i_out": N_("¡Dominó! With the {tile}."),
}
BY_SPEECH = {"patois": _PATOIS, "spanish": _SPANISH, "english": {}}
