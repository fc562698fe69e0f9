"""What the `grammar` extractor states for each construction. The sentences are model-written."""

from pathlib import Path

import pytest

from tollens.logic.analysis import analyze_lines
from tollens.logic.extraction.extract import extract_logic
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.extraction.wording import affirm
from tollens.syntax.parsing import parse_texts

# A sentence, and under it each implication that it states, with its kind if that isn't strict.
CASES = {}

CASES["conditionals"] = """
If the dam leaks, the road floods.
    the dam leaks → the road floods
The road floods if the dam leaks.
    the dam leaks → the road floods
Whenever the dam leaks, the road floods.
    the dam leaks → the road floods
The road floods provided that the dam leaks.
    the dam leaks → the road floods
As long as the dam leaks, the road floods.
    the dam leaks → the road floods
The road floods only if the dam leaks.
    the road floods → the dam leaks
Only if the dam leaks does the road flood.
    the road floods → the dam leaks
The road floods if and only if the dam leaks.
    the dam leaks → the road floods
    the road floods → the dam leaks
The road floods unless the dam holds.
    ¬the dam holds → the road floods
Unless the dam holds, we will not stay.
    ¬the dam holds → ¬we will stay
We will not leave until the bell rings.
    ¬the bell rings → ¬we will leave
You can only win if you train.
    you can win → you train
The pain will only get worse if you train.
    you train → the pain will only get worse
Had she studied, she would have passed.
    she had studied → she would have passed
The road, if the dam leaks, will be closed.
    the dam leaks → the road will be closed
The plan, if approved, will save money.
    the plan is approved → the plan will save money
If we are to win, we must train.
    we will win → we must train
If you need a cream, use this one.
    you need a cream → you use this one
If the dam leaks, then the road floods unless the pump runs.
    the dam leaks and the pump does not run → the road floods
If it rains we stay; otherwise we go.
    it rains → we stay
    ¬it rains → we go
Ann comes if Bob does.
    Bob comes → Ann comes
If Ann comes, so does Bob.
    Ann comes → Bob comes
The zoo, which closes if it snows, is old.
    it snows → the zoo closes
Ann is cross only when she is tired, and loses keys only when she is busy.
    Ann is cross → Ann is tired
    Ann loses keys → Ann is busy
The road floods when the dam leaks.
    the dam leaks → the road floods (generic)
If A, then not B.
    A holds → ¬B holds
The match is off either if it rains or if it snows.
    it rains → the match is off
    it snows → the match is off
A refund is given only if the box is sealed and only if the receipt is shown.
    a refund is given → the box is sealed
    a refund is given → the receipt is shown
If the dam leaks, the road floods, and thus the school is closed.
    the dam leaks → the road floods
    the dam leaks → the school is closed
The ice is so thin that it cracks if a child steps on it.
    a child steps on it → it cracks
The design is such that if the fuse melts, the motor stops.
    the fuse melts → the motor stops
Few would deny that if prices rise, wages will fall.
    prices rise → wages will fall
In a recent survey, researchers found that if prices rise, wages will fall.
    prices rise → wages will fall
If more people paid their bills online, they would save time.
    more people paid their bills online → they would save time
Studies show that if prices rise, wages will fall.
    prices rise → wages will fall
"""

CASES["quantifiers"] = """
All cats are mammals.
    something is a cat → something is a mammal
Every pilot has a licence.
    someone is a pilot → someone has a licence
Any number that ends in zero is even.
    a number ends in zero → a number is even
Anyone who cheats will be expelled.
    someone cheats → someone will be expelled
Those who do not study do not pass.
    ¬someone studies → ¬someone passes
Whoever steals will be punished.
    someone steals → someone will be punished
Everyone without a ticket is turned away.
    ¬someone has a ticket → someone is turned away
All students except freshmen live off campus.
    ¬a student is a freshman → a student lives off campus
All birds but penguins can fly.
    ¬a bird is a penguin → a bird can fly
All poets, aside from those who mumble, have wit.
    ¬a poet mumbles → a poet has wit
No reptiles have fur.
    something is a reptile → ¬something has fur
None of the pilots smoke.
    someone is one of the pilots → ¬someone smokes
Nobody who has no ticket is admitted.
    ¬someone has a ticket → ¬someone is admitted
No student can graduate who has not paid.
    ¬a student has paid → ¬a student can graduate
There is no bird that has gills.
    something is a bird → ¬something has gills
Neither cats nor dogs can fly.
    something is a cat → ¬something can fly
    something is a dog → ¬something can fly
Only members may enter the hall.
    someone may enter the hall → someone is a member
The only people who swim here are locals.
    someone swims here → someone is a local
Bats are the only mammals that fly.
    a mammal flies → a mammal is a bat
All and only members have keys.
    someone is a member → someone has keys
    someone has keys → someone is a member
The club admits only adults.
    someone is admitted by the club → someone is an adult
The club will hire anyone who applies.
    someone applies → someone will be hired by the club
Moss can survive only in shade.
    moss can survive → moss can survive in shade
Someone who plays the cello owns a bow.
    someone plays the cello → someone owns a bow
Neither red nor blue cars are sold here.
    something is a red car → ¬something is sold here
    something is a blue car → ¬something is sold here
All people who neither smoke nor drink are healthy.
    ¬someone smokes or drinks → someone is healthy
Every town in which it snows has a plough.
    something is a town in which it snows → something has a plough
The only footprints in the garden are those of the gardener.
    a footprint is in the garden → a footprint is that of the gardener
The league's rules say that only adults may play.
    someone may play → someone is an adult
The tests show, contrary to the report, that no guard was asleep.
    someone is a guard → ¬someone was asleep
In France, all cats are grey.
    something is a cat in France → something is grey
"""

CASES["necessary and sufficient"] = """
Oxygen is necessary for fire.
    there is fire → there is oxygen
Having a ticket is sufficient to enter the hall.
    someone has a ticket → someone enters the hall
A necessary condition for winning is scoring a goal.
    someone wins → someone scores a goal
Winning the race requires training daily.
    someone wins the race → someone trains daily
Growth requires that wages rise.
    there is growth → wages rise
Passing the test guarantees admission.
    someone passes the test → there is admission
In order to vote, a citizen must register.
    a citizen votes → a citizen must register
To graduate, students need to pass calculus.
    students graduate → students must pass calculus
It is sufficient to have a ticket to enter.
    someone has a ticket → someone enters
In case of fire, the alarm rings.
    there is fire → the alarm rings
One cannot vote without registering.
    ¬one registers → ¬one can vote
Without water, no plant survives.
    ¬a plant has water → ¬a plant survives
Only by practising can one improve.
    one can improve → one practises
The only sure way to win is to train.
    someone wins → someone trains
Neither bridges nor tunnels can be built without steel.
    ¬there is steel → ¬bridges can be built
    ¬there is steel → ¬tunnels can be built
The only way to win is to train.
    someone wins → someone trains
"""

CASES["causes and kinds"] = """
The match was cancelled because it rained.
    it rained → the match was cancelled (causal)
The match was cancelled due to rain.
    there is rain → the match was cancelled (causal)
Thanks to the rain, the crops grew.
    there is the rain → the crops grew (causal)
It rained, therefore the match was cancelled.
    it rained → the match was cancelled (causal)
Since the dam leaked, and since the pump failed, the road flooded.
    the dam leaked and the pump failed → the road flooded (causal)
The road flooded, in part due to rain.
    there is rain → the road flooded (causal)
The herd is small because of the lucrative but illegal trade in horns.
    there is the lucrative but illegal trade in horns → the herd is small (causal)
Nurses developing a cough should stay home.
    a nurse develops a cough → a nurse should stay home (generic)
Smoking causes cancer.
    there is smoking → there is cancer (causal)
Dogs bark.
    something is a dog → something barks (generic)
A whale is a mammal.
    something is a whale → something is a mammal (generic)
Snakes do not have legs.
    something is a snake → ¬something has legs (generic)
People who smoke are more likely to cough.
    someone smokes → someone is more likely to cough (generic)
"""

CASES["negation"] = """
If you have no skills at all, you will not be able to work.
    ¬you have skills → ¬you will be able to work
If Tom never lies, he is honest.
    ¬Tom lies → Tom is honest
If Tom fails to pay, he is unable to vote.
    ¬Tom pays → ¬Tom is able to vote
If Tom lacks a ticket, nobody admits him.
    ¬Tom has a ticket → ¬somebody admits Tom
If Tom does not always pay, he is fined.
    ¬Tom always pays → Tom is fined
If Tom believes that it will not rain, he walks.
    Tom believes that it will not rain → Tom walks
If Tom tries not to laugh, he coughs.
    Tom tries not to laugh → Tom coughs
If Tom is not rich and not famous, he is sad.
    ¬Tom is rich or is famous → Tom is sad
If Tom is rich, he neither works nor studies.
    Tom is rich → ¬Tom works
    Tom is rich → ¬Tom studies
If it is not the case that the bell rings, the class continues.
    ¬the bell rings → the class continues
If Tom sings, we cannot but listen.
    Tom sings → we must listen
If it rains, Tom almost never drives.
    it rains → Tom almost never drives
If it rains, the spray may have no effect.
    it rains → the spray may have no effect
If it rains, the brakes can fail to grip.
    it rains → the brakes can fail to grip
If it rains, it will be a pity that no guest swims.
    it rains → it will be a pity that no guest swims
If it rains, Tom must not drive.
    it rains → ¬Tom will drive
If it rains, Tom need not drive.
    it rains → ¬Tom needs to drive
If some guests do not arrive, dinner is late.
    ¬all guests arrive → dinner is late
If many guests do not arrive, dinner is late.
    many guests do not arrive → dinner is late
If it rains, it is not true that the road is dry.
    it rains → ¬the road is dry
If one strand breaks, the rope is not broken, nor is it weakened.
    one strand breaks → ¬the rope is broken
    one strand breaks → ¬the rope is weakened
"""

CASES["and, or"] = """
If Ann or Bob comes, the party is held and the band plays.
    Ann comes → the party is held
    Ann comes → the band plays
    Bob comes → the party is held
    Bob comes → the band plays
If Ann and Bob come, the party is held.
    Ann comes and Bob comes → the party is held
If the alarm rings, then either the guard wakes or the dog barks.
    the alarm rings → the guard wakes or the dog barks
If the alarm rings, neither the guard nor the dog sleeps.
    the alarm rings → ¬the guard sleeps
    the alarm rings → ¬the dog sleeps
If neither Ann nor Bob comes, the party is cancelled.
    ¬Ann comes or Bob comes → the party is cancelled
If a student is not both smart and diligent, the student fails.
    ¬a student is smart → a student fails
    ¬a student is diligent → a student fails
The plant dies unless it is watered and fed.
    ¬the plant is watered → the plant dies
    ¬the plant is fed → the plant dies
You cannot enter unless you have a ticket or you know the owner.
    ¬you have a ticket or know the owner → ¬you can enter
The lamp is lit only if the fuse is sound and the switch is on.
    the lamp is lit → the fuse is sound
    the lamp is lit → the switch is on
All cats and dogs are pets.
    something is a cat → something is a pet
    something is a dog → something is a pet
No cat is black or white.
    something is a cat → ¬something is black
    something is a cat → ¬something is white
No cat is both black and white.
    something is a cat → ¬something is both black and white
Any habit can be changed by patience and effort.
    something is a habit → something can be changed by patience and effort
All toys must meet strict health and safety standards.
    something is a toy → something must meet strict health and safety standards
Nothing is both round and square.
    something is round → ¬something is square
Either it rains or it snows.
    ¬it rains → it snows
Tom is either a cook or a waiter, but not both.
    ¬Tom is a cook → Tom is a waiter
    Tom is a cook → ¬Tom is a waiter
Ann, Bob and Carl are pilots.
    someone is Ann → someone is a pilot
    someone is Bob → someone is a pilot
    someone is Carl → someone is a pilot
"""

CASES["usual mistakes of the tagger"] = """
Whenever it snows, schools close and buses stop.
    it snows → schools close
    it snows → buses stop
If valve 2 opens, then valve 3 opens.
    valve 2 opens → valve 3 opens
If it snows the buses stop.
    it snows → the buses stop
All tulip trees are tall.
    something is a tulip tree → something is tall
All invited to the club are fed.
    something is invited to the club → something is fed
Anyone who plays chess daily excels at chess.
    someone plays chess daily → someone excels at chess
Any student enrolled in Physics 201 has taken calculus.
    a student is enrolled in Physics 201 → a student has taken calculus
No humans photosynthesize.
    someone is a human → ¬someone photosynthesizes
Every sports fan watches games.
    someone is a sports fan → someone watches games
All vans-including the old ones-are insured.
    something is a van → something is insured
Birds that swim dive.
    a bird swims → a bird dives
All the books she reads are long.
    something is a book she reads → something is long
"""

CASES["nothing"] = """
Some birds swim.
Most birds fly.
Many students who study pass.
Few cats like water.
Not all birds fly.
Not everyone who studies passes.
Almost all birds fly.
Only a few birds swim.
Only a fraction of writers are rich.
Most people cough if they run.
Even if it rains, we will go.
We will go whether or not it rains.
He talks as if he were the king.
I wonder if it rains.
She asked him if he was ready.
If it rains, will the match be cancelled?
Do all birds fly?
It is not true that if it rains, the match is cancelled.
It does not follow that if prices rise, demand falls.
If prices rise, demand does not necessarily fall.
It is false that all birds fly.
It would be rash to conclude that smoking causes cancer.
Critics claim that if taxes rise, growth will slow.
We must reject the idea that if a law is old, it is good.
They spend less than they would spend if they shopped online.
A ticket is not sufficient for entry.
A ticket is neither necessary nor sufficient for entry.
Rain may cause floods.
My aunt says we should leave because it is late.
She left in order to catch the train.
She left without her coat.
We should stay for as long as we can.
We should leave as soon as possible.
The pole is half as long as the boat is wide.
You may add salt, if desired.
No two snowflakes are alike.
Only a lucky few win.
Those who sail include doctors and lawyers.
A goal of the club is to win the cup.
Spiders of many species change colour.
Tom must sometimes wait hours to see a doctor.
Prices have risen.
Ann and Bob are married.
"""

CASES["roundabout conditions"] = """
If this were so, then the lamp would emit light and, since gas is light, would rise in the air.
    this was so → the lamp would emit light
    this was so → the lamp would rise in the air
If a seed dries and then is put into a freezer, it "remembers" the season.
    a seed dries and is put into a freezer → a seed remembers the season
Bats are unusual in that whenever they rest, they hang upside down.
    something is a bat → something is unusual (generic)
    bats rest → bats hang upside down
Farmers only have free time when the barn is full.
    farmers have free time → the barn is full
At any given time if the dam leaks, the road floods.
    the dam leaks at any given time → the road floods
We would not do that unless, of course, we were late.
    ¬we were late → ¬we would do that
If he believed that, he would be happy.
    he believed that → he would be happy
The road floods if the dam leaks, but not otherwise.
    the dam leaks → the road floods
    the road floods → the dam leaks
If the dam leaks, then, and only then, will the road flood.
    the dam leaks → the road will flood
    the road will flood → the dam leaks
If you like tea, then buy milk.
    you like tea → you buy milk
If you will lend me money, I can buy the house.
    you will lend me money → I can buy the house
If so many people complain, the show will close.
    so many people complain → the show will close
Not until the rain stops will the match begin.
    the match will begin → the rain stops
Should the dam leak, the road will flood.
    the dam will leak → the road will flood
The road will flood should the dam leak.
    the dam will leak → the road will flood
The road would have flooded had the dam leaked.
    the dam had leaked → the road would have flooded
Were it not for the dam, the road would flood.
    ¬there is the dam → the road would flood
It is only when the dam leaks that the road floods.
    the road floods → the dam leaks
It is only by training that one can win.
    one can win → one trains
If the dam leaks, not only will the road flood, but the town will suffer.
    the dam leaks → the road will flood
    the dam leaks → the town will suffer
When acid is added to soda the resulting mixture fizzes, so this jar has been mislabeled.
    acid is added to soda → the resulting mixture fizzes
When drivers lack sleep there are changes, such as slower responses and a reduced ability to focus.
    ¬drivers have sleep → there are changes
Critics look at the work, but judge it only after studying its history.
    someone is a critic → someone looks at the work (generic)
    critics judge it → critics study its history
"""

CASES["roundabout needs"] = """
Berries are not rich in fat, yet thrushes need to eat fat in order to migrate.
    something is a berry → ¬something is rich in fat (generic)
    thrushes migrate → thrushes must eat fat
To be safe, a ladder cannot wobble.
    a ladder is safe → ¬a ladder can wobble
To deter attack, a nation must be believed to have an army.
    a nation deters attack → a nation must be believed to have an army
To classify a film as great, it is necessary that the film have a plot.
    someone classifies a film as great → the film has a plot
For a law to be just, it is necessary that it be public.
    a law is just → a law is public
Supply must rise for prices to fall.
    prices fall → supply must rise
It takes courage to be a pilot.
    someone is a pilot → someone has courage
What is needed to avoid boredom is a real hobby.
    someone avoids boredom → someone has a real hobby
Some degree of trust is necessary for good trade.
    there is good trade → there is some degree of trust
Milk contains calcium, which in turn is required for growth.
    something is milk → something contains calcium (generic)
    there is growth → there is calcium
Only by cutting costs can the firm survive.
    the firm can survive → the firm cuts costs
One should lend only to a friend, and only for a week.
    one should lend → one should lend to a friend
Moss grows, if at all, only in shade.
    moss grows → moss grows in shade
A company should be required to apply for a licence.
    something is a company → something should be required to apply for a licence (generic)
"""

CASES["roundabout quantifiers"] = """
The firm requires all clerks to wear badges.
    someone is a clerk → someone is required by the firm to wear badges
The club allows only members to swim.
    someone is allowed by the club to swim → someone is a member
The journal publishes only those articles that are short.
    an article is published by the journal → an article is short
All clerks who joined the race, and only those clerks, were given a prize.
    a clerk joined the race → a clerk was given a prize
    a clerk was given a prize → a clerk joined the race
Nothing grows here except ferns.
    something grows here → something is a fern
Neither poetry nor drama can be classified as science.
    something is poetry → ¬something can be classified as science
    something is a drama → ¬something can be classified as science
Neither of these oils, whether raw or mixed with water, will attract flies as much as honey will.
    something is one of these oils → ¬something will attract flies as much as honey will
No one element in the plan is new.
    an element is in the plan → ¬an element is new
Not any cats are dogs.
    something is a cat → ¬something is a dog
All those who sing dance.
    someone sings → someone dances
No games released on Steam support ads.
    a game is released on Steam → ¬a game supports ads
All rabbits that can be spotted near the barn like carrots.
    a rabbit can be spotted near the barn → a rabbit likes carrots
For any club must be run by members.
    something is a club → something must be run by members
The cliff is so steep that no one who carries a pack can rest.
    someone carries a pack → ¬someone can rest
Those who act unjustly do so through fear.
    someone acts unjustly → someone does so through fear
"""

CASES["endorsed and restricted"] = """
A recent study found that all ravens are black.
    something is a raven → something is black
One can safely assume that if the dam leaks, the road floods.
    the dam leaks → the road floods
The constitution of Peru requires that whenever the state sells a mine, it must hold an auction.
    the state sells a mine → the state must hold an auction
One of our bylaws specifies that any officer who misses a meeting must be fined.
    an officer misses a meeting → an officer must be fined
It seems, then, that any gift to the school should be spent on books.
    something is a gift to the school → something should be spent on books
You are right that only members vote.
    someone votes → someone is a member
In France, this means that cats must wear collars.
    something is a cat in France → something must wear collars (generic)
Some biologists think that the two fish differ. If they are related, the trait evolved once.
    they are related → the trait evolved once
"""

CASES["scope"] = """
Ann and Bob cannot both attend the party.
    Ann can attend the party → ¬Bob can attend the party
If Tom sometimes does not pay, he is fined.
    ¬Tom always pays → Tom is fined
If a vaccine sometimes fails to work, it is withdrawn.
    ¬a vaccine always works → a vaccine is withdrawn
A law is not just if it is secret.
    a law is secret → ¬a law is just
If you rent it out, you can be in your shop but not at work.
    you rent it out → you can be in your shop
    you rent it out → ¬you can be at work
Since the air is thin, the gases of the cloud are nitrogen and methane.
    the air is thin → the gases of the cloud are nitrogen and methane (causal)
"""

CASES["false cues"] = """
The city has now provided parking that holds ten buses.
The plan rests on the assumption that people are kind.
In Peru, where the state owns the mines, wages have risen.
Each time, Ann revealed the selected card.
Colds will be less common in cases where zinc is taken than in cases where iron is taken.
The plan is, if you will, a trap.
She would have had the car washed.
It takes an hour to reach the town.
The score was the lowest on record, since scores were first kept in 1964.
The class of a drum depends on the way in which it makes sound.
New laws need a period during which they can be repealed only if times are dire.
People often buy newspapers or watch television.
Nobody eats anything except moss.
No one else has been able to prove it.
"""

CASES["said of a group"] = """
Those who smoked had their first stroke at a median age of 51.
Only a very small proportion of workers earn less.
Ants are the most successful insects.
Ann and Bob are two pilots.
A vaccine against the disease exists.
A shortage is likely.
"""


def _cases():
    for group, table in CASES.items():
        for block in table.replace("\n    ", "\t").strip().splitlines():
            text, *expected = block.split("\t")
            yield pytest.param(text, expected, id=f"{group}: {text}")


@pytest.fixture(scope="module")
def parsed():
    texts = [case.values[0] for case in _cases()]
    return dict(zip(texts, parse_texts(texts), strict=True))


def implications(sentences):
    return extract_logic("", {"context": sentences}, settings=ExtractSymbols()).implications


def shown(implication):
    sides = (implication.condition, implication.consequence)
    arrow = " → ".join("¬" * side.negated + affirm(side.clause) for side in sides)
    return arrow if implication.kind == "strict" else f"{arrow} ({implication.kind})"


@pytest.mark.parametrize(("text", "expected"), list(_cases()))
def test_a_sentence_states(parsed, text, expected):
    assert [shown(each) for each in implications(parsed[text])] == expected


def test_an_implication_has_its_cue_and_its_places():
    text = "It is May. However, the road does not flood unless the dam leaks."
    [sentences] = parse_texts([text])
    [found] = implications(sentences)

    def words(span):
        return text[span.start : span.end]

    assert (found.cue, found.sentence) == ("unless", 1)
    assert words(found.span) == "the road does not flood unless the dam leaks"
    assert words(found.cue_span) == "unless"
    assert words(found.condition.span) == "the dam leaks"
    assert words(found.consequence.span) == "the road does not flood"
    assert words(found.consequence.negator_span) == "not"
    assert found.consequence.text == "the road floods"


def test_the_hard_sentences():
    def stated(line):
        return [
            tuple("¬" * each[side]["negated"] + each[side]["text"][:18] for side in ("if", "then"))
            for each in line["stated"]
        ]

    path = Path(__file__).parents[2] / "inputs" / "sentences-hard.txt"
    assert [stated(line) for line in analyze_lines(path)] == [
        [("¬the valve is shut", "the tank overflows")],
        [],
        [("the alarm sounds", "the tank overflows"), ("¬the alarm sounds", "the pump stops")],
        [("the tank overflows", "the crew mops the ")],
    ]
