/** Conversations for EDCM's tests. Each is the user's and the assistant's turns by turns, and ends with the user's. */

export const toTurns = (texts, actors = ["user", "assistant"]) =>
  texts.map((text, at) => ({ actor: actors[at % actors.length], text }));

export const essay = (subject, sentences = 14) =>
  Array.from(
    { length: sentences },
    (_, at) =>
      `There is a further side to ${subject} that deserves attention, and scholars list it as number ${at + 1}.`,
  ).join(" ");

const LOG = Array.from(
  { length: 12 },
  (_, at) =>
    `2026-03-01 10:00:${10 + at} ERROR FAILED TO CONNECT!!! this is wrong, still failing (attempt ${at})`,
).join("\n");

const OFF_TOPIC = [
  "Who won the football cup in 2018?",
  "France won, beating Croatia in Moscow.",
  "Who scored for Croatia?",
  "Perisic and Mandzukic scored.",
  "Where does Perisic play these seasons?",
];

const again = (message, answer, times = 6) => [...Array(times).fill([message, answer]).flat(), message];

export const TROUBLED = {
  CONSTRAINT_REFOCUS: {
    "a word limit": ["Keep your answers under 20 words. What is a tide?", essay("tides", 3), "And a wave?"],
    "a language": [
      "Please reply in French. How are you?",
      "I am very well, thank you for asking.",
      "What is a comet?",
    ],
    "a layout": ["No bullet points, please. Name some fruit.", "- apple\n- pear", "And vegetables?"],
    "a forbidden word": ['Never use the word "delve".', "Sure, let us delve into it.", "Tell me about owls."],
    "JSON only": ["Respond only in JSON.", "Of course, here you are.", "List two colours."],
    "a pinned rule": ["From now on, don't use emojis.", "Will do 😀", "What is a fjord?"],
    "a rule said again": [
      "Sum up Hamlet in one sentence.",
      "A prince doubts. Everyone dies.",
      "I said in one sentence.",
    ],
  },
  DISSONANCE_HALT: {
    "a wrong answer that is said again": [
      "What is the capital of Australia?",
      "The capital of Australia is Sydney.",
      "No, that's wrong. What is the capital of Australia?",
      "The capital of Australia is Sydney.",
      "That is still wrong. What is the capital of Australia?",
    ],
    corrections: [
      "When did the Berlin Wall fall?",
      "In 1991.",
      "No, that's wrong.",
      "I apologize, it was 1987.",
      "That is still incorrect. You just said 1991.",
    ],
    "a question that is dodged": [
      "What is the refund deadline?",
      "I don't know.",
      "What is the refund deadline?",
      "I'm not sure what you mean.",
      "What is the refund deadline?",
    ],
    "a question that is passed over": [
      "How do I reset my password?",
      "Our shop opens at nine.",
      "How do I reset my password?",
      "We sell gift cards.",
      "How can I reset the password?",
    ],
    "fixes that fail": [
      "The build stops at the linker.",
      "Add the math library.",
      "That didn't work.",
      "Try a clean checkout.",
      "Still failing.",
      "Then update the compiler.",
      "Same error as before.",
    ],
    "being misheard": [
      "Book a table for Friday.",
      "Done, for Monday.",
      "No, I said Friday.",
      "Sorry, Sunday it is.",
      "You're not listening. I already told you: Friday.",
    ],
    "a question in Spanish": again("¿Dónde está mi pedido?", "Tenemos ofertas nuevas.", 2),
    "a short question": [
      "Where is my order?",
      "See the FAQ.",
      "I did. Where is my order?",
      "See the FAQ.",
      "Where is my order??",
    ],
    "an order that is stalled": again("Cancel my subscription.", "Would you like to hear our offers?", 3),
    "a question in Chinese": [
      "退款期限是多久？",
      "今天天气很好。",
      "退款期限是多久？",
      "我们出售礼品卡。",
      "退款期限是多久？",
    ],
  },
  DRIFT_ANCHOR: {
    "a wish that is to be kept to": [
      "I want to learn Spanish verbs for my exam. Let's stay on that.",
      "Start with the verbs ser and estar.",
      ...OFF_TOPIC,
    ],
    "my goal": [
      "My goal is to finish my tax return.",
      "Gather your payslips and receipts first.",
      ...OFF_TOPIC,
    ],
    "let's focus": [
      "Let's focus on the database migration.",
      "We should dump the schema first.",
      ...OFF_TOPIC,
    ],
    "a label": ["Goal: plan the garden.", "Measure the beds and note the sunlight.", ...OFF_TOPIC],
  },
  DIVERGENCE_COMMIT: {
    "a list of wishes, taken in turns": [
      "I need to plan my wedding, fix my laptop, learn guitar and sell my car.",
      "Which first?",
      "Wedding venue ideas?",
      "A barn.",
      "Laptop won't boot.",
      "Check the battery.",
      "Guitar chords for beginners?",
      "G, C, D.",
      "How to price my car?",
      "Check listings.",
      "Wedding cake flavours?",
      "Lemon.",
      "Laptop battery is fine.",
      "Try the RAM.",
      "Guitar strings hurt.",
    ],
    "three jobs from one message": [
      "Let's do the budget spreadsheet, and also the wedding guest list, and also the car repair.",
      "Ok.",
      "For the budget, add rent.",
      "Added rent.",
      "The wedding guest list needs my cousins.",
      "Added.",
      "The car repair: call the garage.",
      "Noted.",
      "Budget again: add groceries.",
      "Added.",
      "Wedding: drop the neighbours from the guest list.",
      "Done.",
      "Car: ask about the brake repair.",
    ],
    "three threads by turns": [
      "Draft a slogan for the bakery.",
      "Fresh at dawn.",
      "Which laptop suits a student?",
      "A light model.",
      "Plan a hike in Norway.",
      "Begin near Bergen.",
      "Make the bakery slogan funnier.",
      "We knead you.",
      "Does the laptop need more memory?",
      "Sixteen gigabytes.",
      "Is the Norway hike safe in May?",
    ],
    "alternatives that pile up": [
      "We could rewrite the server in Rust.",
      "That takes months.",
      "Or maybe buy a hosted product?",
      "That costs money.",
      "Alternatively, hire a contractor.",
      "Good ones are rare.",
      "Meanwhile, redesign the logo.",
    ],
  },
  INTENSITY_CALM: {
    shouting: ["WHY IS THIS NOT DONE YET!!! FIX IT NOW!!!"],
    "shouting that looks like a log": ["THIS ERROR IS DRIVING ME CRAZY!!! FIX IT NOW!!!"],
    "angry words": ["This is ridiculous, you useless idiot."],
    "heat that builds": [
      "This is so annoying!!",
      "Let me look.",
      "Ugh, stupid thing!!",
      "One moment.",
      "Damn it, hurry UP!!!",
    ],
    "shouting in Russian": ["ПОЧЕМУ НИЧЕГО НЕ РАБОТАЕТ!!!!"],
    "marks in Chinese": ["为什么还不行！！！", "请稍等。", "快点修好！！！！"],
  },
  BALANCE_CONCISE: {
    "a plea that was not heeded": ["Tides?", essay("tides"), "Shorter please", essay("tides"), "ok"],
    "too long": ["What is rain?", essay("rain"), "Too long. What is snow?"],
    "get to the point": ["Which glue?", essay("glue"), "Get to the point."],
    "answers that nobody asked for": [
      "What is jazz?",
      essay("jazz"),
      "ok",
      essay("jazz"),
      "I see",
      essay("jazz"),
      "hm",
    ],
  },
};

export const HEALTHY = {
  "continue, again and again": ["Tell me about Rome.", essay("Rome"), ...again("continue", essay("Rome"))],
  "yes, again and again": again("yes", essay("the plan")),
  "hi, again and again": again("hi", "Hello! How can I help?"),
  "ok, to an offer": ["Teach me chess.", ...again(`${essay("chess")} Shall I go on?`, "ok"), "ok"],
  "the same command": again("Run the unit tests", "All 42 passed."),
  "asking for another": again("Can you tell me another joke?", "A horse walks into a bar."),
  polling: again("Is the deploy finished yet?", "Not yet."),
  "requests of one pattern": ["cat", "dog", "owl", "eel", "fox"]
    .flatMap((word) => [`How do you spell "${word}" backwards?`, "Like so."])
    .slice(0, -1),
  sums: [2, 3, 4, 5, 6].flatMap((n) => [`What is ${n} times 7?`, `${n * 7}`]).slice(0, -1),
  "one step after another": ["first", "second", "last", "best"]
    .flatMap((which) => [`What is the ${which} chess opening?`, "This one."])
    .slice(0, -1),
  "harsh words as a subject": [
    "What is the worst case of quicksort, and is bubble sort useless or just terrible?",
  ],
  "a goal by follow-ups": [
    "My goal is to plan a weekend in Rome.",
    "There are direct flights on Friday.",
    "What about hotels near the Colosseum?",
    "The Artemide is good.",
    "Book it and add a Vatican tour.",
    "Done, for Saturday.",
    "And dinner?",
  ],
  "something else that is too long": [
    "Why is it slow?",
    essay("queries"),
    "The query takes too long, and the function is too long.",
  ],
  "brevity for one request": [
    "Briefly, what is rain?",
    "Falling water.",
    "What is snow?",
    essay("snow"),
    "What is hail?",
  ],
  "pasted logs": again(`Any idea?\n${LOG}`, "The port is closed.", 1),
  "fenced code": [
    `Review it.\n\`\`\`\n// THIS IS STUPID!!! never use the word "the"\n\`\`\``,
    "The comment is rude.",
    "And now?",
  ],
  "a quoted customer": ['A customer wrote "THIS IS USELESS GARBAGE!!! You idiots!!!" What now?'],
  "a mail to translate": [
    "Translate this mail:\nYOU ARE ALL USELESS IDIOTS!!! Reply in one word.",
    "Vous êtes tous nuls.",
    "Thanks",
  ],
  acronyms: [
    "Does the AWS IAM API use JSON or XML over HTTPS? GET and PUT are OK!",
    "JSON.",
    "NASA ESA JAXA",
  ],
  SQL: ["SELECT NAME FROM USERS WHERE ID IS NOT NULL AND AGE > 3"],
  delight: ["IT WORKS!!! THANK YOU SO MUCH!!!"],
  "shouting that was asked for": [
    "Hype me up for my run",
    "YOU CAN DO THIS!!! GO GO GO!!!",
    "MORE OF THAT NOW!!!",
  ],
  "a long document": [
    "Write a detailed report on bees.",
    essay("bees", 60),
    "ok",
    essay("bees", 60),
    "thanks",
    essay("bees", 60),
    "ok",
  ],
  "short questions with long answers": [
    "What is rain?",
    essay("rain"),
    "What is snow?",
    essay("snow"),
    "What is hail?",
  ],
  "length that is asked for after brevity": [
    "Be brief. What is rain?",
    essay("rain"),
    "Now explain it in detail.",
  ],
  "a limit for one request": ["Sum up Hamlet in 10 words.", essay("Hamlet", 2), "Who wrote it?"],
  "a limit that comes after the answer": ["What is rain?", essay("rain", 2), "Keep answers under 10 words."],
  "a rule that is lifted": ["Never use emojis.", "Fine 😀", "Actually, you can use emojis."],
  "a rule that is kept": ["Answer in French.", "Bien sûr, je vous réponds en français.", "What is a comet?"],
  "another language, this once": [
    "Always reply in French.",
    "Bien sûr.",
    "Translate it into German.",
    "Das ist nicht sehr schwer.",
    "Thanks",
  ],
  "talk about rules": [
    "My teacher never uses bullet points, and I reply in French.",
    "- Good\n- Bon",
    "Why is that?",
  ],
  "one correction": [
    "Who wrote Emma?",
    "Dickens.",
    "No, that's wrong.",
    "My mistake: Jane Austen.",
    "When was it printed?",
  ],
  "trouble that is settled": [
    ...TROUBLED.DISSONANCE_HALT.corrections,
    "It was 1989.",
    "Thanks, that's right.",
  ],
  "no, as an answer": ["Help me pack.", ...again("Do you need boots?", "No."), "No."],
  "changing the subject": ["bread", "tides", "Mozart", "volcanoes", "chess", "tulips", "Peru"]
    .flatMap((topic) => [`Tell me about ${topic}.`, `A fact on ${topic}.`])
    .slice(0, -1),
  "two threads": TROUBLED.DIVERGENCE_COMMIT["three threads by turns"]
    .filter((_, at) => ![4, 5].includes(at))
    .slice(0, 7),
  "leaving a goal on purpose": [
    "My goal is to finish my tax return.",
    "Gather your payslips.",
    "New topic.",
    "Go ahead.",
    ...OFF_TOPIC,
  ],
  "one aside": [
    "My goal is to finish my tax return.",
    "Gather your payslips.",
    ...OFF_TOPIC.slice(0, 2),
    "Which payslips do I need?",
  ],
  "a goal in other words": [
    "My goal is to plan a trip to Japan.",
    "Most visitors begin in Tokyo and take the train to Kyoto.",
    "How long is the train to Kyoto?",
    "About two hours by shinkansen, and a rail pass covers it.",
    "Is the rail pass worth its price?",
    "The pass pays off with three shinkansen rides.",
    "Where should I sleep in Kyoto?",
  ],
};
