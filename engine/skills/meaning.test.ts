import { expect, it } from "vitest";
import { realSkills } from "@/tests/support/skills";
import { catalogueOf, matchSkills } from "./catalogue";
import { readSkill } from "./read-skill";

// Model-written and model-labelled. Some fitting requests share no word with their skill, and some others do by chance.
const FITTING = {
  weather: [
    "What's the weather in Porto tomorrow?",
    "Give me the forecast and the temperature for Oslo",
    "Will it rain this afternoon?",
  ],
  github: [
    "List the open issues on my GitHub repo",
    "Why did CI fail on that PR?",
    "Comment on pull request 12",
  ],
  discord: [
    "Post this in the Discord channel",
    "React to the last message on discord",
    "Tell the server that raid night is off",
  ],
  summarize: [
    "Summarize this podcast episode",
    "Extract the transcript from this URL",
    "Give me the gist of this article",
  ],
  "apple-reminders": [
    "Add milk to my Apple Reminders",
    "Show my reminders list for today and filter by date",
    "Remind me to call Mum",
  ],
  "session-logs": [
    "Search my session logs for the invoice",
    "What did we say in older conversations? Check the logs",
    "Analyze yesterday's session",
  ],
  "food-order": ["Reorder my last Foodora meal", "Track my food order", "When will dinner arrive?"],
  ideation: [
    "Give me a creative project idea",
    "I'm bored, inspire me",
    "Brainstorm some things to build with hardware",
  ],
  "popular-web-designs": [
    "Make my site look like Stripe",
    "Generate HTML and CSS with Notion's design",
    "I need a landing page",
  ],
  "songwriting-and-ai-music": [
    "Write lyrics for a parody",
    "Help me with a Suno music prompt",
    "Improve my chorus",
  ],
  "youtube-content": [
    "Turn this YouTube video into a blog post",
    "Get the transcript of this video",
    "Make chapters for this YouTube link",
  ],
  "gif-search": ["Find me a reaction GIF", "Download a cat gif from Tenor", "Send a funny animation"],
  "apple-notes": ["Create a note in Apple Notes", "Search my notes on macOS", "Jot this down on my iPhone"],
  "serving-llms-vllm": [
    "Deploy Llama with vLLM",
    "How do I cut LLM inference latency on one GPU?",
    "Host a quantized model behind an OpenAI-compatible endpoint",
  ],
  maps: [
    "What is the driving distance from Lyon to Turin?",
    "Find nearby places to eat",
    "Get the coordinates of this location",
  ],
  obsidian: ["Add this to my Obsidian vault", "Search the notes in my vault", "Read my daily note"],
  "brand-guidelines": [
    "Apply Anthropic's brand colors to this slide",
    "Does this follow our style guidelines and typography?",
    "Make it on-brand",
  ],
  "internal-comms": [
    "Write a status report for leadership",
    "Draft the company newsletter",
    "Write up an incident report",
  ],
  "theme-factory": [
    "Apply a theme to these slides",
    "Pick fonts and colors for my document",
    "Restyle this deck",
  ],
};

const UNRELATED =
  `Hello|Thanks, that worked|What is 17 times 23?|Translate this letter into German|Write a script that prints the first 20 primes
Explain how vaccines work|What should I cook with leeks and potatoes?|Fix the failing test in parser.ts|Who won the World Cup in 2010?
Give me an apple pie recipe|Sort these numbers in descending order|How do I map over an array in JavaScript?|I'm feeling under the weather
Plan a three-day trip to Kyoto|What's the difference between a Roth and a traditional IRA?|Write a poem about autumn|Rename all the files in this folder
Create a list of things to pack|Search the web for news about fusion power|Why is my SQL query slow?|Help me write a cover letter
What is the theme of Hamlet?|Please note that the meeting moved to Friday|How far is the Moon?|Convert this CSV to JSON|Tell me a joke
My landlord won't return the deposit. What are my options?|Teach me the past tense in Spanish|Check this contract for risks
How do I get a red wine stain out of a carpet?|Which running shoes suit flat feet?|Make a workout plan for the week|Is this email polite enough?
Explain log returns in finance|Review this code for bugs|What are the rules of cribbage?|Set up a Python project with tests and a README
Wie spät ist es in Tokio?|おすすめの本を教えてください|Calculate the area of a circle with radius 4|My daughter has a temperature of 39, what should I do?
Design a database schema for a library|Draft a reply to my neighbour about the fence|What does this error message mean?|Compare these two phones
Proofread my essay|How does a heat pump work?|Delete the old backups and update the index|Name my new puppy|Who composed the music for Jaws?`.split(
    /[|\n]/,
  );

it.skipIf(!realSkills)(
  "brings the public skills to requests that fit, and seldom to others (needs ../shared/data/skills)",
  async () => {
    const listed = [];
    for (const [folder, text] of Object.entries(realSkills).filter(([name]) => name !== "canvas")) {
      const { name, description, fields } = (await readSkill(text, folder)).document;
      listed.push({ id: name, name, status: "approved", inForce: { version: 1, description, ...fields } });
    }
    const catalogue = catalogueOf(listed);
    const brought = (request) =>
      matchSkills(catalogue, request, { filenames: [] })
        .slice(0, 3)
        .map(({ name }) => name);
    const fitting = Object.entries(FITTING).flatMap(([name, requests]) =>
      requests.map((request) => ({ name, request })),
    );
    const missed = fitting.filter(({ name, request }) => !brought(request).includes(name));
    const mistaken = UNRELATED.filter((request) => brought(request).length > 0);
    expect([fitting.length, UNRELATED.length]).toEqual([57, 50]);
    expect(missed.length).toBeLessThanOrEqual(14);
    expect(mistaken.length).toBeLessThanOrEqual(3);
  },
);
