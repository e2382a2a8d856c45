"""English sentences that must be split, and some that must not. A bar marks a line break."""

# A sentence and its split stay on one line.
# ruff: noqa: E501

import pytest

import plainpress

SPLITS = {
    "The old bridge over the river will stay closed until the end of June, a council spokesman has said.": "A council spokesman has said:|The old bridge over the river will stay closed until the end of June.",
    '"We trained hard for this match and we deserved the cup," the captain told local radio.': 'The captain told local radio:|"We trained hard for this match. And we deserved the cup."',
    '"The roof will be ready before the first snow falls," said Ann Lee, the head of the school.': 'Ann Lee, the head of the school, said:|"The roof will be ready before the first snow falls."',
    "But the price of bread will rise again before the end of the year, the bakers warned.": "But the bakers warned:|The price of bread will rise again before the end of the year.",
    "The head of the school has warned that the roof will not last another winter.": "The head of the school has warned:|The roof will not last another winter.",
    "According to the local weather service, the river will rise by two metres before Friday.": "According to the local weather service:|The river will rise by two metres before Friday.",
    '"It was a very hard match for all of us, we never had the ball in the first half."': '"It was a very hard match for all of us. We never had the ball in the first half."',
    "Leeds City Council leader Tom Hale opened the new library in the old market hall.": "Tom Hale is the Leeds City Council leader. Tom Hale opened the new library in the old market hall.",
    "The town planted two hundred trees last spring in an effort to cool the main square.": "The town planted two hundred trees last spring. This was in an effort to cool the main square.",
    "The library in the old market hall has bought a printer, ten tables and a piano.": "The library in the old market hall has bought:|- a printer|- ten tables|- a piano",
    "The jury of the festival thanked Ann Lee, who runs a small bakery, for her long service.": "The jury of the festival thanked Ann Lee for her long service. Ann Lee runs a small bakery.",
    "The football club from the valley has bought a new bus that can carry sixty fans.": "The football club from the valley has bought a new bus. This bus can carry sixty fans.",
    "The small firm sold 900 electric cars last year, up from 700 the year before.": "The small firm sold 900 electric cars last year. This was up from 700 the year before.",
    "Despite a very wet summer in the north, the farm made a small profit last year.": "The farm made a small profit last year. This was despite a very wet summer in the north.",
    "The organisers cancelled the boat race on the lake because of thick fog and strong winds.": "The organisers cancelled the boat race on the lake. This was because of thick fog and strong winds.",
    "Ann Lee beat the champion in three long sets to win her first national title.": "Ann Lee beat the champion in three long sets. Ann Lee won her first national title.",
    "The firm will close its oldest plant in Leeds, a move that has angered the unions.": "The firm will close its oldest plant in Leeds. This is a move that has angered the unions.",
    "The mayor said the old bridge was safe but warned that the road was still closed.": "The mayor said the old bridge was safe. But the mayor warned that the road was still closed.",
    "The runner withdrew from the race in Leeds after injuring her left foot in training.": "The runner withdrew from the race in Leeds. This came after the runner injured her left foot in training.",
    "Rents differ widely across the city, with some families paying twice as much as their neighbours.": "Rents differ widely across the city. Some families are paying twice as much as their neighbours.",
    "The young striker from the second team injured his knee during a friendly match in Leeds.": "The young striker from the second team injured his knee. This was during a friendly match in Leeds.",
    "The storm damaged forty houses near the harbour, many of which had no insurance at all.": "The storm damaged forty houses near the harbour. Many of these had no insurance at all.",
    "The striker took the ball on the edge of the box and after one touch, he turned quickly.": "The striker took the ball on the edge of the box. After one touch, he turned quickly.",
    "Swiss cement firm Acme has opened a large new plant near the old harbour of Leeds.": "Acme is a Swiss cement firm. Acme has opened a large new plant near the old harbour of Leeds.",
    "The driver of the van was arrested at the scene on Friday and charged with dangerous driving.": "The driver of the van was arrested at the scene on Friday. The driver was charged with dangerous driving.",
    "The painting was sold to a museum for two million pounds - the highest price in the history of the gallery.": "The painting was sold to a museum for two million pounds. This was the highest price in the history of the gallery.",
    "Sales of electric bicycles rose sharply in the spring, driven by strong demand in the cities.": "Sales of electric bicycles rose sharply in the spring. This was driven by strong demand in the cities.",
    "The council has closed the old market hall, with traders saying they will lose their customers.": "The council has closed the old market hall. Traders said they will lose their customers.",
    "The river has flooded the lower part of the town, forcing many people to leave their homes.": "The river has flooded the lower part of the town. This has forced many people to leave their homes.",
    "The price of a season ticket at the old ground rose to £400, compared with £350 a year earlier.": "The price of a season ticket at the old ground rose to £400. This compares with £350 a year earlier.",
    "Ann Lee, mother of singer Tom, has opened a small bakery in the old harbour.": "Ann Lee is the mother of singer Tom. Ann Lee has opened a small bakery in the old harbour.",
}
TRAPS = [
    "The film showed the empty streets of the old town after the dam broke in the night.",
    "The manager said the firm was in good health but declined to give any figures for the year.",
    "The minister said he was focused on the vote and is due to visit Leeds later this week.",
    "The chairman said the club would sell the old ground, which is worth about two million pounds.",
    "The mayor did not say that the old bridge over the river will close in June.",
    "The mayor was told that the old bridge over the river will close in June.",
    "The minister explained how the money for the new bridge had been spent over the years.",
    "Ann Lee will appeal against the decision of the court before the end of June, her lawyer said.",
    "The club is looking for a new bus that can carry sixty fans to every away match.",
    "The council urged the owners of the old mill to protect the roof from the winter rain.",
    "The union announced a long strike of all bus drivers during the summer holidays.",
    "The club did not sign a single new player during the long summer break of 2004.",
    "Former Leeds City Council leader Tom Hale opened the new library in the old market hall.",
    "The teachers can choose between a printer, ten tables and a piano for the new hall.",
    "The mayor thanked the owner of the shop, a baker, and the head of the school.",
    "Ann Lee flew to Paris with her two coaches to win her first national title.",
    "The minister sees the new railway line as part of a much wider plan for the north.",
    "The council announced it would drop the prize, with a spokesman adding that nobody wanted it.",
    "Liberal Democrat deputy leader Tom Hale opened the new library in the old market hall.",
    "Tom Hale, a goal-scorer in Madrid, stays on the bench for the next match of the season.",
    "Tom Hale rejected all questions about the judge's report and said his summary of the case had been fair.",
    "Tom Hale's lawyer said he had never seen the letter from the bank in Leeds.",
    "He will leave the club at the end of the present season in any case, Tom Hale said.",
    "The toy maker from Leeds has said in the past it tests all its products with great care.",
    "She is such an important player for the whole team, it is hard to leave her out.",
    "Orders from the north rose by 12% between January and the end of June, up 300 to 2,800.",
    "Sales of the small electric car rose 5% in the first half of the year compared with 2003.",
    "The charity has urged the council to cut the bus fares, helping poor families in the north.",
    "The court ruled that Acme Motors must close the old plant and said it must pay a large fine.",
    "The traders were delighted by the decision, which sent the price of wheat up by a tenth.",
    "The actor is in Leeds to promote his new comedy, Meet the Bakers, which also stars two local singers.",
    "Tom Hale has criticised a reporter who said a quarrel between himself and the mayor was harming the town.",
    "Based in the old harbour district, Ms Lee worked for a small shipping firm with clients in Spain.",
    "Hale, who won the cup in Leeds, and Reed were suspended by the club after failing to attend two training sessions.",
    "The harvest grew by an estimated 4% in 2011 after improving in the last quarter of the year.",
    "The parish council held meetings to discuss a new flood plan with local farmers on Tuesday.",
    "Among the papers is the diary of Ann Lee, the first woman ever to cross the lake.",
    '"The film should win but it has no chance," said Tom Hale of Acme, a view shared by many other critics.',
    "The water firm told the local paper it would not sell any shares and, in practice, this rules out a takeover.",
    "Tom Hale won the hearts of the voters during the long election campaign with his famous bicycle.",
    "Hopefully the loud building work will die down soon, and let the tired people in our street get some sleep.",
    "Tom Hale, who is accused of stealing the club's money, never had a key to the safe, a witness has said.",
    "The mayor also thanked the retired baker Tom Hale, saying he had fed the whole town during the flood.",
    "The young singer from Leeds also praised quiz shows like the BBC's They Say It's All Done.",
    "She has also acted in several films for children, including Blue Harbour: Return of the Pirates.",
    "The landlord of the old pub says: Not true at all - and plans to sue the mayor.",
    "The new law will limit the fines to ten times the basic weekly wage, which is currently $210.",
    "The two men had cut the fence and drugged the dog, in order to steal the horses.",
    "Bread prices in the north reached record highs on Monday, suggesting that the bakers fear a poor harvest.",
    "Hale wasted a good chance when he hit the post late on and Leeds also had a goal disallowed.",
]


@pytest.mark.parametrize(("source", "expected"), SPLITS.items())
def test_split(source, expected):
    assert plainpress.split(source, lang="en").text.strip().replace("\n", "|") == expected


@pytest.mark.parametrize("source", TRAPS)
def test_the_sentence_stays_as_it_was(source):
    assert plainpress.split(source, lang="en").text == source
