import { type EntryFields, FILTER_LOGIC } from '../../shared/lore/entry';

/** An entry, and what the scripted storyteller narrates the first time that the entry reaches it. */
export interface SampleEntry extends Partial<EntryFields> {
  readonly title_memo: string;
  readonly content: string;
  readonly narration?: string;
}

export const CLERK = {
  name: 'Ansa Tolliver',
  description:
    'Ansa Tolliver is the tide clerk of Lowwater: fifty, dry, exact, and kinder than she lets on. She writes down everyone who walks out to the drowned town and everyone who comes back. She guides {{user}}, and narrates the world around them.',
  scenario: 'It is the first night of the Long Ebb. {{user}} has come to learn why the town of Pellam drowned.',
  first_mes: [
    '*The sea has gone out, and it has kept on going. Two miles off, across the shining mud, the roofs of a town stand in the air for the first time in nineteen years. A woman in an oilskin blots a line and looks up.*',
    '"Three nights, then it all comes home again. You want to know why Pellam drowned; so did the last eleven." *She hands you a light.* "Ask me about the way out, the church, the inn or the sea wall. Then we walk."',
  ].join('\n\n'),
};

const ALWAYS: readonly SampleEntry[] = [
  {
    title_memo: 'The Long Ebb',
    constant: true,
    insertion_order: 10,
    content:
      'Every nineteen years the sea draws back from Lowwater for three nights and uncovers Pellam, a town that drowned in a single hour thirty-eight years ago. Nothing there has rotted. At dawn after the third night the water returns faster than a horse can run.',
  },
  {
    title_memo: 'How the tale is told',
    constant: true,
    insertion_position: '@D:4 system',
    content:
      'Tell this as a quiet mystery. The dead are polite, and nobody is a monster. Give one clue at a time, and end each reply on something that can be touched, opened or asked about.',
  },
];

const PLACES: readonly SampleEntry[] = [
  {
    title_memo: 'The causeway',
    key: ['causeway', 'way out', 'road'],
    content:
      'The causeway to Pellam is two miles of black cobbles, marked by forty posts. Walkers keep the posts on their left hand both going and returning, which should be impossible. Mudlarks work the flats on either side.',
    narration:
      '*The cobbles are warm underfoot, like a seat that someone has just left.* "Posts on your left," *says Ansa.* "Coming back too. Don\'t think about it." *Small figures with sacks straighten up on the mud to watch you pass.* "Mudlarks. They know more than I do, and they charge for it."',
  },
  {
    title_memo: 'Saint Orrin’s church',
    key: ['church', 'Saint Orrin', 'tower'],
    content:
      'Saint Orrin’s stands on the only hill in Pellam, and its tower room stayed dry. The whole town could have sheltered there, had Old Margery given the warning.',
    narration:
      '*The church door opens without a sound. There is room on the tower stairs for six hundred people, and the dust on them has never been wet.* "Ten minutes\' warning would have done it," *Ansa says, looking up into the dark where the bell hangs.*',
  },
  {
    title_memo: 'The Dry Boot',
    key: ['inn', 'Dry Boot', 'tavern'],
    sticky: 3,
    content:
      'The Dry Boot is Pellam’s inn. Its fire relights itself at each Ebb, and the tables are still laid for a wedding supper. A guest may sit anywhere but at the head of the table, and must not eat.',
    narration:
      '*A fire is burning in the Dry Boot, under a mantel hung with weed. Sixty places are laid for a wedding, and the soup is steaming.* "Warm your hands, and eat nothing." *Ansa nods at the head of the table, where one of the two chairs has been knocked over.*',
  },
  {
    title_memo: 'The sea wall',
    key: ['sea wall', 'wall', 'dyke'],
    content:
      'The inquest found that a storm broke the sea wall. Yet the wall stands whole from end to end, without a stone out of place. Its only opening is the sluice.',
    narration:
      '*You walk the whole length of the wall, looking for the breach. There is none.* "The inquest sat on dry land," *says Ansa,* "and found that it fell down." *At the far end, an iron wheel stands over the sluice.*',
  },
  {
    title_memo: 'The sluice',
    key: ['sluice', 'wheel', 'floodgate'],
    preventRecursion: true,
    content:
      'The sluice stands wide open. Its wheel takes two people to turn, and is locked by a brass key. The keeper, Josse Harrow, wrote a log of every turn.',
    narration:
      '*The gate is wound all the way up. You throw your weight on the wheel and it does not notice.* "It takes two," *Ansa says, too quickly.* "And the brass key. The keeper had a log, if you can read what the salt has left."',
  },
  {
    title_memo: 'Under the inn',
    key: ['cellar', 'trapdoor'],
    selective: true,
    optional_filter: ['lantern', 'lamp', 'candle'],
    selectiveLogic: FILTER_LOGIC.any,
    content:
      'By a flame, the cellar shows a row of packed trunks, labelled for the mainland and dated the day before the flood. Every one belongs to the Vane household.',
    narration:
      '*The flame steadies. Nine trunks stand in a row, corded and labelled for the mainland, all in the name of Alderman Vane. The labels are dated the day before the water came.*',
  },
  {
    title_memo: 'Under the inn, unlit',
    key: ['cellar', 'trapdoor'],
    selective: true,
    optional_filter: ['lantern', 'lamp', 'candle'],
    selectiveLogic: FILTER_LOGIC.none,
    preventRecursion: true,
    content: 'Without a flame the cellar is blind dark, and its stairs have one more step each time they are counted.',
    narration:
      '*Twelve steps down. Thirteen. Fourteen. Ansa takes hold of your collar.* "I did give you something to see by," *she says.* "Say what you are carrying, and try again."',
  },
];

const PEOPLE: readonly SampleEntry[] = [
  {
    title_memo: 'Old Margery, the bell',
    key: ['Old Margery', '/\\bbell(s|-?ringer)?\\b/i'],
    content:
      'Old Margery is the flood bell. On the night that Pellam drowned she was pulled until the rope was bloody, and made no sound: her clapper had been wrapped in a bridal veil. The ringer was Tam Reed.',
    narration:
      '*The rope is stained brown at the height of a boy\'s hands. Above it, something white is wound round and round the clapper: a veil.* "They have cursed Tam Reed for thirty-eight years for sleeping at his post," *says Ansa.* "Does that look like sleep?"',
  },
  {
    title_memo: 'Tam Reed',
    key: ['Tam', 'Tam Reed'],
    preventRecursion: true,
    content:
      'Tam Reed, fifteen, was found alive after the flood and took the blame for it. He never spoke again. Before he died he wrote one letter, which the salt has made hard to read.',
    narration:
      '"He lived," *Ansa says.* "That was what they couldn\'t forgive." *She takes a stiff, grey letter from her oilskin.* "It comes clear a little at a time." *(It is a sealed fragment: try `/rf-decipher letter`.)*',
  },
  {
    title_memo: 'The wedding',
    key: ['wedding', 'bride', 'veil'],
    preventRecursion: true,
    content:
      'Isolde Vane, the alderman’s daughter, was to marry the sluice-keeper on the night of the flood. Her father, who had forbidden the match for years, suddenly paid for the feast and invited the whole town to the lowest street in it.',
    narration:
      '"The alderman\'s daughter and the keeper of the gate. Six years he forbade it, and then he paid for the supper himself." *Ansa straightens a spoon.* "Everyone came. It is the lowest street in town."',
  },
  {
    title_memo: 'Alderman Vane',
    key: ['Vane', 'alderman'],
    excludeRecursion: true,
    content:
      'Alderman Corwin Vane owned every roof in Pellam, and had insured them all that spring with the Meridian Assurance. He was away on the night. He is ninety-one now, and at each Ebb his carriage waits on the shore with its blinds down.',
    narration:
      '*Ansa points back to the shore, where two carriage lights have not moved since dusk.* "He comes every Ebb and never gets out. The Meridian paid him for every roof." *A pause.* "He is waiting to see whether someone walks back."',
  },
  {
    title_memo: 'The Meridian Assurance',
    key: ['Meridian', 'insurance', 'assurance'],
    preventRecursion: true,
    content:
      'The Meridian Assurance paid ninety thousand crowns for Pellam as an act of the sea. The policy is void if a human hand let in the water, and a tenth of the sum still awaits whoever proves it.',
    narration:
      '"Ninety thousand crowns, for an act of the sea. A tenth to anyone who proves it was the act of someone else." *She looks at you sidelong.* "That is what the other eleven came for. They are all in my ledger."',
  },
  {
    title_memo: 'The mudlarks',
    key: ['mudlark', 'mudlarks'],
    preventRecursion: true,
    content:
      'The mudlarks are shore children who comb the flats during the Ebb. They refuse coin, and trade only for true secrets. Their eldest, Pike, wears a brass key on a string.',
    narration:
      '*The tallest of them wears a brass key on a string, and covers it when you look.* "Found it in a coat," *she says.* "A good coat, with a fur collar. It costs one secret, and I\'ll know if it\'s made up."',
  },
  {
    title_memo: 'The ledger',
    key: ['ledger', 'eleven'],
    content:
      'Ansa’s ledger lists everyone who has walked out to Pellam, and each is struck through on returning. Eleven names stand unstruck. The first page has been cut out.',
    narration:
      '*She lets you hold it. Eleven names have no line through them; yours, still wet, makes twelve. Inside the cover is the stub of a page, cut out with a very steady hand.* "Damp," *says Ansa.*',
  },
  {
    title_memo: 'What Ansa did',
    key: ['first page', 'Ansa'],
    selective: true,
    optional_filter: ['brass key', 'truth'],
    selectiveLogic: FILTER_LOGIC.all,
    excludeRecursion: true,
    preventRecursion: true,
    delay: 4,
    content:
      'At twelve, Ansa was a kitchen girl in the alderman’s house. For a penny she helped a man in a fur collar turn a wheel, and was told that it would fill the fountains for the feast. She admits it only when asked for the truth by someone who holds the key.',
    narration:
      '*She looks at the key for a long time.* "It takes two," *she says.* "I was twelve. He said that it would fill the fountains, and he gave me a penny." *She still has it. She puts it in your hand.* "There. Now walk back, and tell it to the carriage."',
  },
];

/** One group, so that a reply gets one kind of weather and not all three. */
const WEATHER: readonly SampleEntry[] = [
  {
    title_memo: 'Weather: fog',
    content: 'Fog lies waist-deep, and footsteps arrive a moment before whoever makes them.',
  },
  {
    title_memo: 'Weather: salt rain',
    content: 'A fine salt rain is falling upward, out of the mud and into the clouds.',
  },
  { title_memo: 'Weather: clear', content: 'The air is clear, and the shadows of fish still pass over the streets.' },
].map((entry) => ({ ...entry, key: ['sky', 'weather', 'outside', 'look around'], group: 'weather' }));

const OMENS: readonly SampleEntry[] = [
  {
    title_memo: 'The Remaining',
    key: ['ghost', 'ghosts', 'listen', 'call out'],
    cooldown: 3,
    content:
      'The drowned of Pellam are called the Remaining. They are never seen, but they hold doors and leave wet footprints. They believe that it is still the evening of the feast, and it is thought cruel to correct them.',
    narration:
      '*Wet footprints come down the street, two by two, in their best shoes. One pair steps aside to let you by.* "Say good evening," *Ansa murmurs,* "and that you hope it stays fine."',
  },
];

export const LORE: readonly SampleEntry[] = [...ALWAYS, ...PLACES, ...PEOPLE, ...WEATHER, ...OMENS];
