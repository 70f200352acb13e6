/** Chat messages about nothing in particular. A key that matches nearly all of them is too common to be useful. */
export const SAMPLE_MESSAGES: readonly string[] = [
  `She put the cup down and looked at him for a long moment. "I think you know what it is," she said, "and I am not going to ask you again." He turned to the window with a shrug. It was getting dark, but there was still enough light in the street to see that one of the shutters on his side had come loose in her absence.`,
  `I take a step back and hold up my hands. "It is not what you think. He told me to wait for her at the corner, and that was the last I saw of him." My voice sounds thin in the empty hall. She goes on with her counting as if nothing had been said, but his name has made her slower, and there is an edge to it now.`,
  `The road was longer than he had been told, and by noon his feet hurt. "Is it far?" he asked. She did not answer at once. "You can rest when I do," she said in the end, with a nod to the top of the hill. They went on. There was nothing for it but to keep up with her and hope that the weather would hold another hour.`,
  `You wake to the sound of rain on the roof. It is early, and the others are not up yet. A note lies at the foot of the bed, written in her hurried hand: "I have gone with him to ask for more time. He thinks that she will listen." His coat is missing, but the rest of his things are there, as neat as ever, and that was unlike him.`,
  `He laughs and pushes the plate to her side of the table. "Go on, I have had enough for one night. You need it more." She is not so sure of that, but she picks at a crust with two fingers while his attention is on the door. Nothing in the room has changed since the evening it was built, and there is some comfort in the thought.`,
  `"Wait," I say, and reach for the handle before he can. It is cold to the touch. She stands behind us with a hand on his arm, listening. "You heard that too?" There was a noise in the passage, not loud, but close at hand. One of us has to look, and from her face I gather that the matter has been settled without another word.`,
];

/** The commonest words of some other languages, leaving out those that are also English words or likely names. */
export const OTHER_COMMON_WORDS =
  'und ist nicht das ein que de et une est pas che não nie się и в не на что он она я 的 了 是 我 你 他 她 の は を に が 이 는';
